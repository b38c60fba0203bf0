# One chapter of everyday mathematics, which commands.py repeats with other ids and values of K.
format: 1
title: Everyday mathematics
fields: [mathematics]
abbreviations:
  K: 2
  triangle(n): n * (n + 1) // 2
  tribonacci(n): "1 if n < 3 else tribonacci(n - 1) + tribonacci(n - 2) + tribonacci(n - 3)"
entries:
  - id: triangle
    statement: The *triangular number* $T_n$ is $\binom{n+1}{2}$.
    status: definition
  - id: neighbouring-triangles
    statement: $K (T_n + T_{n+1}) = K (n+1)^2$.
    status: proven
    proof: Both sides are $\frac{K}{2} (n+1)(2n+2)$.
    depends_on: [triangle]
    says: all(K * (triangle(n) + triangle(n + 1)) == K * (n + 1)**2 for n in 0..)
  - id: arithmetic-series
    statement: $\sum_{k=1}^{n} (K + k) = K n + T_n$.
    status: proven
    proof: Induction on $n$.
    depends_on: [triangle]
    says: all(sum(K + k for k in 1..n) == K * n + triangle(n) for n in 0..)
  - id: tribonacci-growth
    statement: The tribonacci numbers stay below $K 2^n$.
    status: conjecture
    says: all(tribonacci(n) < K * 2**n for n in 0..)
  - id: totient-of-multiple
    statement: $\varphi(n) \mid \varphi(K n)$.
    status: proven
    source: Any book on number theory.
    says: all(divides(totient(n), totient(K * n)) for n in 1..)
  - id: divisor-sums
    statement: $\sum_{d \mid n} \varphi(d) = n$ for $n \ge K$.
    status: proven
    source: Gauss
    says: all(sum(totient(d) for d in divisors(n)) == n for n in K..)
  - id: never-abundant
    statement: No odd $n$ has $\sigma(n) > 2n + K$.
    status: refuted
    says: all(divisor_sum(n) <= 2*n + K for n in 1.. if n % 2 == 1)
  - id: digit-sums
    statement: In base $K + 1$, a number and the sum of its digits agree modulo $K$.
    status: conjecture
    says: all((n - sum(digits(n, K + 1))) % K == 0 for n in 0..)
  - id: vandermonde
    statement: $\sum_j \binom{m}{j} \binom{K}{r-j} = \binom{m+K}{r}$.
    status: proven
    proof: Count the $r$-subsets of a disjoint union.
    says:
      for: {m: 0.., r: 0..m}
      claim: sum(binomial(m, j) * binomial(K, r - j) for j in 0..r) == binomial(m + K, r)
  - id: young
    statement: $2xy \le K x^2 + y^2 / K$ for real $x$ and $y$.
    status: proven
    proof: Expand $(Kx - y)^2 \ge 0$.
    says: {for: {x: reals(), y: reals()}, claim: 2*x*y <= K * x**2 + y**2 / K}
  - id: power-below-exponential
    statement: $(1 + x/K)^K < e^x$ for $x > 0$.
    status: conjecture
    says: all((1 + x / K)**K < exp(x) for x in positive_reals())
  - id: damped-wave
    statement: On $[1, K + 1]$, $e^{-x} \sin(3x) < 1/5$.
    status: conjecture
    says: {for: {x: "reals(1, K + 1)"}, claim: exp(-x) * sin(3*x) < 1/5}
  - id: norms
    statement: $\|x\|_2 \le \|x\|_1$, for vectors of any length.
    status: proven
    proof: Square both sides.
    says: all(K * norm(x) <= K * norm(x, 1) for n in 1.. for x in tuples(reals(), n))
  - id: softmax-entropy
    statement: The entropy of $\operatorname{softmax}(K x)$ is at most $\log n$.
    status: conjecture
    depends_on: [norms]
    says: all(entropy(softmax([K * t for t in x])) <= log(n) for n in 2.. for x in tuples(reals(), n))
  - id: determinant-product
    statement: $\det(AB) = \det A \det B$.
    status: proven
    source: Cauchy
    says:
      for: {n: 1.., a: "matrices(-K..K, n, n)", b: "matrices(-K..K, n, n)"}
      claim: det(a * b) == det(a) * det(b)
  - id: rank-of-sum
    statement: Adding $K I$ never lowers the rank of an integer matrix.
    status: refuted
    depends_on: [determinant-product]
    says: all(rank(a + K * identity(n)) >= rank(a) for n in 1.. for a in matrices(integers(), n, n))
  - id: product-rule
    statement: $(p q)' = p' q + p q'$.
    status: proven
    source: Leibniz
    says:
      for: {p: "polynomials_over(-K..K, 3)", q: "polynomials_over(-K..K, 2)"}
      claim: derivative(p * q) == derivative(p) * q + p * derivative(q)
  - id: greedy-colouring
    statement: $\chi(G) < \Delta(G) + K$.
    status: proven
    proof: Colour the vertices in any order.
    says: all(chromatic_number(g) < max_degree(g) + K for n in 1.. for g in graphs(n))
  - id: radius-and-diameter
    statement: A connected graph has diameter at most $K$ times its radius.
    status: conjecture
    says: all(diameter(g) <= K * radius(g) for n in 1.. for g in connected_graphs(n))
  - id: few-leaves
    statement: A tree has at most $K + 2$ leaves.
    status: refuted
    says: all(sum(d == 1 for d in degrees(t)) <= K + 2 for n in 2.. for t in trees(n))
  - id: descents-and-inversions
    statement: A permutation has fewer descents than inversions plus $K$.
    status: conjecture
    says: all(descent_count(p) < inversion_count(p) + K for n in 1.. for p in permutations(n))
  - id: conjugate-twice
    statement: Conjugation of partitions is an involution.
    status: proven
    proof: Transpose the Young diagram twice.
    says: all(conjugate(conjugate(p)) == p for n in K.. for p in partitions(n))
  - id: sumsets
    statement: $|A + A| > 2|A| - K$ for a set of integers that is not empty.
    status: conjecture
    says: all(len(sumset(a, a)) > 2 * len(a) - K for a in subsets(integers()) if len(a) > 0)
  - id: small-powers
    statement: $a^p \equiv a \pmod p$ for the primes below 200.
    status: proven
    source: Fermat
    checks:
      - for: {p: primes_up_to(200), a: 0..10 * K}
        claim: pow_mod(a, p, p) == a % p
  - id: summary
    statement: |
      The results of this chapter hold for every $K \ge 2$:

      - the identities, such as $\sum_{k=1}^{n} k = T_n$;
      - the bounds on graphs.
    status: conjecture
    depends_on: [arithmetic-series, greedy-colouring, young]
