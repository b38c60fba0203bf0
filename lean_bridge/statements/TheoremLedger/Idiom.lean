/-
Steps between two ways to write one fact: Mathlib's big operators and the sums of lists, and numbers
of different types. Nothing here is trusted. Mathlib's names count only where the project has them.
-/
import Lean.Meta.Tactic.Generalize
import Lean.Meta.Tactic.Simp.Main
import Lean.Util.ForEachExpr
import TheoremLedger.Translation
open Lean Meta

namespace TheoremLedger.Idiom

def everyPart (terms : List Expr) (test : Expr → Bool := fun _ => true) : MetaM (List Expr) := do
  let found ← IO.mkRef []
  for term in terms do
    (← instantiateMVars term).forEach fun part => do if test part then found.modify (part :: ·)
  return (← found.get).reverse

def subterms (terms : List Expr) (test : Expr → Bool) : MetaM (List Expr) := List.eraseDups <$> everyPart terms test

def pairs : List α → List (α × α)
  | [] => []
  | x :: rest => rest.map (x, ·) ++ pairs rest

def elaborated (text : String) : MetaM Expr := Elab.Term.TermElabM.run' <| Elab.Term.withoutErrToSorry do
  Elab.Term.elabTermAndSynthesize (← parse `term text) none

def provedBy (close : MVarId → MetaM Bool) (claim : Expr) : MetaM Expr := do
  let proof ← mkFreshExprSyntheticOpaqueMVar claim
  require (close proof.mvarId!)
  instantiateMVars proof

/-- Mathlib has its own casts to a field, which are the ones that its tactics know. -/
def mathlibCast? (type x : Expr) : MetaM (Option Expr) := do
  let some name := [``Nat.cast, ``Int.cast, `Rat.cast][rank (← typeOf x)]? | return none
  if rank type < 3 || !(← getEnv).contains `Rat.cast then return none
  attempt (mkAppOptM name #[type, none, x])

def castTo (type x : Expr) : MetaM Expr := do
  (← mathlibCast? type x).getDM (withNewMCtxDepth ((convert type x []).run' #[]))

def equalValues (a b : Expr) : MetaM Expr := do
  let type := wider (← typeOf a) (← typeOf b)
  (equal ((← mathlibCast? type a).getD a) ((← mathlibCast? type b).getD b) []).run' #[]

/-! ## One spelling for a statement -/

/-- A big operator over a `Finset` as one over the list that defines the set, and a field's usual instances. -/
def unfolded (claim : Expr) : MetaM Expr := transform claim (post := fun part => do
  let members (set : Expr) : MetaM Expr := do
    let some (_, _, list) := (← whnf (.proj `Finset 0 set)).app3? ``Quot.mk | failure
    return list
  let plain ← attempt <| withSteps 500 do
    let plain ← match part.getAppFnArgs with
      | (`Finset.sum, #[_, _, _, set, term]) => mkAppM ``List.sum #[← mkAppM ``List.map #[term, ← members set]]
      | (`Finset.prod, #[_, _, _, set, term]) => mkAppM `List.prod #[← mkAppM ``List.map #[term, ← members set]]
      | (`Finset.card, #[_, set]) => mkAppM ``List.length #[← members set]
      | _ =>
        let isGrind (name : Name) := (`Lean.Grind).isPrefixOf name
        unless !part.hasFVar && part.getUsedConstants.any isGrind do failure
        unless (← isClass? (← inferType part)).any (!isGrind ·) do failure
        synthInstance (← inferType part)
    require (isDefEq plain part)
    Core.betaReduce plain
  return .done (plain.getD part))

/-- A big operator over `Fin n` that uses its index only as a number, as one over `range n`. -/
def overRange : Simp.Simproc := fun part => do
  let (operator, #[type@(.app (.const ``Fin _) n), _, _, set, term]) := part.getAppFnArgs | return .continue
  let some rule := [(`Finset.sum, `Fin.sum_univ_eq_sum_range), (`Finset.prod, `Fin.prod_univ_eq_prod_range)].lookup operator | return .continue
  withLocalDeclD `i type fun i => withLocalDeclD `k natType fun k => do
    let body := (term.beta #[i]).replace fun inner => if inner.isAppOfArity ``Fin.val 2 && inner.appArg! == i then k else none
    if body.containsFVar i.fvarId! || !set.isAppOf `Finset.univ || !(← getEnv).contains rule then return .continue
    let proof ← mkAppM rule #[← mkLambdaFVars #[k] body, n]
    return .done { expr := (← inferType proof).appArg!, proof? := proof }

def spellings : List Name := [
  -- Every sum, product and count becomes a fold over `List.range`.
  `List.sum_eq_foldr, `List.prod_eq_foldr, `List.foldr_map, `List.foldr_filter, `List.foldr_flatMap, `List.range'_eq_map_range,
  `List.length_map, `List.length_range, `List.count_eq_countP, `List.countP_map, `List.countP_eq_length_filter, `List.filter_map,
  `Function.comp_def, `beq_true, `decide_eq_true_eq, `Nat.sub_zero, `Nat.zero_add, `Nat.add_sub_cancel, `Mathematics.prod,
  `Nat.even_iff, `Nat.odd_iff, `Int.even_iff, `Int.odd_iff, `Nat.dvd_iff_mod_eq_zero, `Int.dvd_iff_emod_eq_zero,
  `Nat.ModEq, `Int.ModEq, `Nat.Coprime, `Int.isCoprime_iff_gcd_eq_one, `Int.gcd_natCast_natCast, `Int.lcm_natCast_natCast,
  `Finset.mem_range, `Finset.mem_Icc, `Finset.mem_Ico, `Finset.mem_Ioc, `Finset.mem_Ioo, `Finset.mem_filter, `Nat.mem_divisors,
  `Set.mem_Icc, `Set.mem_Ico, `Set.mem_Ioc, `Set.mem_Ioo, `Set.mem_Ici, `Set.mem_Ioi, `abs_eq_max_neg]

/-- The claim in that spelling, and a proof that the two are equal. -/
def respelled (claim : Expr) : MetaM (Expr × Expr) := do
  let mut rules : SimpTheorems := {}
  for name in spellings.filter (← getEnv).contains do
    rules ← if (← getConstInfo name) matches .defnInfo _ then rules.addDeclToUnfold name else rules.addConst name
  let (indexed, _) ← Simp.main (← instantiateMVars claim) (← Simp.mkContext) (methods := { post := overRange })
  let plain ← unfolded indexed.expr
  if plain.getUsedConstants.any [``List.length, ``List.count].contains then
    let count := "∀ (p : Nat → Bool) (xs : List Nat), (xs.filter p).length = (xs.filter p).foldr (fun _ c => c + 1) 0"
    rules ← rules.add (.other `count) #[] (← provedBy (byTactic · "simp [-List.foldr_filter]") (← elaborated count))
  let (result, _) ← simp plain (← Simp.mkContext {} #[rules] (← getSimpCongrTheorems))
  let later ← mkExpectedTypeHint (← result.getProof) (← mkEq indexed.expr result.expr)
  return (result.expr, ← mkExpectedTypeHint (← mkEqTrans (← indexed.getProof) later) (← mkEq claim result.expr))

/-! ## Facts that join two spellings -/

def claimsOf (goal : MVarId) : MetaM (List Expr) := goal.withContext do
  return (← goal.getType) :: (← (← getLocalHyps).toList.mapM (inferType ·))

def noting (goal : MVarId) (proofs : List Expr) : MetaM MVarId :=
  proofs.foldlM (fun goal proof => (·.2) <$> goal.note `fact proof) goal

def isFold (part : Expr) := part.isAppOfArity ``List.foldr 5 && !part.hasLooseBVars

/-- That two folds are equal, if they go over the same list and agree step by step. -/
def sameSteps (close : MVarId → MetaM Bool) (s t : Expr) : MetaM Expr := do
  let (#[item, a, f, u, xs], #[_, b, g, v, ys]) := (s.getAppArgs, t.getAppArgs) | failure
  let lists ← provedBy (byTactic · "first | with_reducible rfl | exact congrArg List.range (by omega)") (← mkEq xs ys)
  let relation ← withLocalDeclD `c a fun c => withLocalDeclD `d b fun d => do mkLambdaFVars #[c, d] (← equalValues c d)
  let mut proof ← mkAppOptM ``List.foldr_rel #[item, a, b, xs, f, g, u, v, relation]
  for _ in [0, 1] do
    let step (goal : MVarId) : MetaM Bool := do
      let others ← (← getLocalHyps).filterM fun h => return ((← instantiateMVars (← inferType h)).find? isFold).isSome
      close (← (← goal.tryClearMany (others.map (·.fvarId!))).intros).2
    proof := proof.app (← provedBy step (← Core.betaReduce (← inferType proof).bindingDomain!))
  let motive ← withLocalDeclD `ys (← inferType ys) fun ys => do mkLambdaFVars #[ys] (relation.beta #[s, t.appFn!.app ys])
  mkExpectedTypeHint (← mkEqNDRec motive proof lists) (relation.beta #[s, t])

/-- The same, where the first fold has one more term at its start. -/
def sameLaterSteps (close : MVarId → MetaM Bool) (s t : Expr) : MetaM (List Expr) := do
  let (#[_, _, f, u, xs], ys) := (s.getAppArgs, t.appArg!) | failure
  let lists ← provedBy (byTactic · "exact (congrArg List.range (by omega)).trans List.range_succ_eq_map")
    (← mkEq xs (← mkAppM ``List.cons #[mkNatLit 0, ← mkAppM ``List.map #[mkConst ``Nat.succ, ys]]))
  let later ← mkAppM ``List.foldr #[.lam `i natType (f.beta #[mkNatAdd (.bvar 0) (mkNatLit 1)]) .default, u, ys]
  let shifted ← provedBy (byTactic · "exact List.foldr_map") (← mkEq (s.appFn!.app (← inferType lists).appArg!.appArg!) later)
  let split ← mkEqTrans (← mkCongrArg s.appFn! lists) (← mkCongrArg (f.beta #[mkNatLit 0]) shifted)
  return [← mkExpectedTypeHint split (← mkEq s (f.beta #[mkNatLit 0, later])), ← sameSteps close later t]

/-- Each fold becomes a variable, and those that are equal are known to be. -/
def withoutFolds (close : MVarId → MetaM Bool) (goal : MVarId) : MetaM MVarId := goal.withContext do
  let mut (facts, joined) := ([], [])
  for (s, t) in pairs ((← subterms (← claimsOf goal) isFold).take 6) do
    if joined.contains t then continue
    let ways := [List.singleton <$> sameSteps close s t, sameLaterSteps close s t, sameLaterSteps close t s]
    if let some found ← ways.findSomeM? attempt then (facts, joined) := (found ++ facts, t :: joined)
  let goal ← noting goal facts
  goal.withContext do
    let folds ← subterms (← claimsOf goal) isFold
    if folds.isEmpty then return goal
    let hypotheses := (← getLocalHyps).map (·.fvarId!)
    return (← goal.generalizeHyp (folds.reverse.map ({ expr := · })).toArray hypotheses {} .reducible).2.2

/-- That quotients such as `n * (n + 1) / 2` are exact, by cases on the remainder of their one variable. -/
def exactQuotients (goal : MVarId) : MetaM (List Expr) := goal.withContext do
  (← subterms (← claimsOf goal) (·.isAppOfArity ``HDiv.hDiv 6)).filterMapM fun quotient => attempt do
    let #[type, _, _, _, a, divisor] := quotient.getAppArgs | failure
    let (some m, #[n]) := (divisor.nat?, (collectFVars {} a).fvarIds) | failure
    unless rank type < 2 && 1 < m && m ≤ 30 && !a.hasLooseBVars && !a.isFVar do failure
    let cases := " ∨ ".intercalate ((List.range m).map (s!"n = {m} * q + {·}"))
    let tactic := s!"(intro n; obtain ⟨q, {" | ".intercalate (List.replicate m "rfl")}⟩ : ∃ q, {cases} := ⟨n / {m}, by omega⟩ <;> grind)"
    let claim ← mkForallFVars #[.fvar n] (← mkEq (← mkMul divisor quotient) a)
    return (← withLCtx {} {} (provedBy (byTactic · tactic (1000 * m)) claim)).app (.fvar n)

/-- Proves the goal from a contradiction, with every comparison also in the widest type that occurs. -/
def inWidestType (goal : MVarId) : MetaM Bool := succeeds <| goal.withContext do
  let compares (part : Expr) := part.getAppNumArgs > 2 && isComparison part
  let typesIn (claims : List Expr) : MetaM (List Expr) := do
    let types := ((← subterms claims compares).map (·.getArg! 0)).eraseDups
    types.filterM fun type => pure (rank type < 3) <||> pure type.isConst <&&> succeeds (discard (numeral type 0))
  let types ← typesIn (← claimsOf goal)
  let widest := types.foldl wider natType
  let quotients ← if rank widest > 1 then exactQuotients goal else pure []
  let some goal ← (← noting goal quotients).falseOrByContra | return
  let copies ← goal.withContext do
    (← getLocalHyps).toList.filterM fun h => return (← typesIn [← inferType h]).any (· != widest)
  let goal ← copies.zipIdx.foldlM (fun goal (h, i) => goal.withContext do (·.2) <$> goal.note (.mkSimple s!"cast{i}") h) goal
  let rules := (types.filter (· != widest)).flatMap fun type => ["=", "≤", "<"].map fun r =>
    s!"show ∀ a b : {type}, a {r} b ↔ (a : {widest}) {r} b from fun _ _ => by norm_cast"
  let places := " ".intercalate ((List.range copies.length).map (s!"cast{·}"))
  let widening := if copies.isEmpty then "skip" else s!"simp only [ne_eq, ge_iff_le, gt_iff_lt, {", ".intercalate rules}] at {places}"
  let orders := ["max_def", "min_def"].filter ((← getEnv).contains ·.toName)
  let pushing := s!"simp (disch := omega) only [{", ".intercalate ("push_cast" :: "List.mem_range" :: orders)}] at *"
  let (left, _) ← withSteps 6000 <| Elab.runTactic goal (← parse `tactic s!"((try {widening}) <;> try {pushing})") { errToSorry := false }
  require <| left.allM fun goal => ["grind", "(ring_nf at * <;> grind)"].anyM (byTactic goal · 4000)

/-- For a goal whose claims are `respelled`. Sums may be nested to this depth. -/
def acrossIdioms : Nat → MVarId → MetaM Bool
  | 0, goal => inWidestType goal
  | depth + 1, goal => succeeds do
    unless ← ["first | assumption | omega", "positivity"].anyM (byTactic goal · 1000) do
      require (inWidestType (← withoutFolds (acrossIdioms depth) goal))

end TheoremLedger.Idiom
