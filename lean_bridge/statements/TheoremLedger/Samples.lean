/- Values of the types that are known by name or by their instances, smallest first. -/
import TheoremLedger.Planning
open Lean Meta

namespace TheoremLedger

/-- The tuples of `count` indices whose sum is `total`. -/
def tuples : (count total : Nat) → List (List Nat)
  | 0, total => if total = 0 then [[]] else []
  | 1, total => [[total]]
  | count + 1, total => (List.range (total + 1)).flatMap fun i => (tuples count (total - i)).map (i :: ·)

/-- The first `most` tuples, smallest first. -/
def firstTuples (count most : Nat) : Array (List Nat) := Id.run do
  let mut found := #[]
  for total in [0:most] do
    if found.size ≥ most then break
    found := found ++ tuples count total
  return found.extract 0 most

def interleaved (groups : List (Array Expr)) : Array Expr :=
  (Array.range (groups.foldl (max · ·.size) 0)).flatMap fun i => (groups.filterMap (·[i]?)).toArray

/-- The same on every run. -/
def random (round place : Nat) : Nat := (hash (round, place, 7)).toNat / 256

def picked (items : Array Expr) (shapes : List (List Nat)) : Array (List Expr) :=
  (shapes.filterMap (·.mapM (items[·]?))).toArray

/-! ## Numbers -/

def signed (numbers : List Nat) : List Int := (numbers.flatMap fun n : Nat => [(n : Int), -n])

/-- The numbers that a type has, of these. `near` are those beside the statement's own. -/
def numbers (type : Expr) (whole : List Nat) (fractions : List (Int × Nat)) : MetaM (Option (Array Expr)) := do
  let fractions := (fractions ++ (signed whole).map (·, 1)).toArray
  if type.isConstOf ``Nat then return whole.toArray.map mkNatLit
  if type.isConstOf ``Int then return (signed whole).toArray.map toExpr
  unless (``Rat :: realTypes).any type.isConstOf do return none
  some <$> fractions.filterMapM fun (a, b) => attempt do
    let size ← mkNumeral type a.natAbs
    let top ← if a < 0 then mkAppM ``Neg.neg #[size] else pure size
    if b = 1 then pure top else mkAppM ``HDiv.hDiv #[top, ← mkNumeral type b]

/-- Signed fractions in lowest terms, whose parts add up to at most `size`. -/
def fractions (size : Nat) : List (Int × Nat) := (List.range' 2 (size - 1)).flatMap fun total =>
  ((List.range' 1 (total - 1)).filter (·.gcd total == 1)).flatMap fun a => (signed [a]).map (·, total - a)

/-- The values of one of Mathlib's kinds of number that are not rational, and that it can compute with. -/
def beyondRationals (type : Expr) : MetaM (Array Expr) := do
  let i := mkConst `Complex.I
  let ends := #[`Top.top, `Bot.bot].map (mkAppOptM · #[type, none])
  match type.constName? with
  | some `Complex => #[pure i, do mkAdd (← mkNumeral type 1) i, mkAppM ``Neg.neg #[i]].filterMapM attempt
  | some `ENNReal => (ends.take 1).filterMapM attempt
  | some `EReal => ends.filterMapM attempt
  | _ => return #[]

def smallNumbers (type : Expr) (near : List Nat) (isWide : Bool) : MetaM (Option (Array Expr)) := do
  if type.isConstOf ``Nat then return ← numbers type (List.range 256 ++ near ++ List.range' 256 768 ++ near) []
  if type.isConstOf ``Int then return (← numbers type (List.range 256 ++ near) []).map (·.extract 1)
  let first := [(0, 1), (1, 1), (-1, 1), (1, 2), (2, 1), (-1, 2), (-2, 1), (1, 3), (3, 2), (3, 1), (-5, 3),
    (7, 1), (1, 10), (9, 10), (-7, 1), (100, 1)]
  let some rational ← numbers type near (first ++ fractions (if isWide then 13 else 1)).eraseDups | return none
  return some (rational.extract 0 2 ++ (← beyondRationals type) ++ rational.extract 2)

/-- Numbers beyond all the small ones, and closer to 0. -/
def farNumbers (type : Expr) (near : List Nat) : MetaM (Array Expr) := do
  let far := 2 * near.foldl max 2000
  return (← numbers type (far :: near) [(1, far), (-1, far)]).getD #[]

/-! ## Lists, sets and functions, from the values of their parts -/

/-- All short lists of places, then seeded longer ones: any, distinct, ascending and descending. -/
def listShapes (near : List Nat) (drawn : Nat) : List (List Nat) :=
  let short := (List.range 8).flatMap fun size => (List.range (size + 1)).flatMap fun length => tuples length (size - length)
  let lengths := (List.range' 2 9 ++ near.filter (· ≤ 64)).toArray
  short ++ (List.range drawn).map fun round =>
    let length := lengths[round / 4 % lengths.size]!
    let any := (List.range length).map fun i => random round i % [2, 4, 12][random round length % 3]!
    match round % 4 with
    | 0 => (List.range length).mergeSort fun i j => random round i ≤ random round j
    | 1 => any.mergeSort
    | 2 => if round % 8 = 2 then any.mergeSort.reverse else any
    | _ => any

/-- Sets of places, and a few with one twice, for a multiset. -/
def setShapes : List (List Nat) :=
  let sets := (List.range 64).map fun mask => (List.range 6).filter mask.testBit
  sets.take 8 ++ [[0, 0], [0, 1, 1]] ++ sets.drop 8

/-- `∅`, `{0}`, `{0, 1}` and so on, in a type with that notation, such as `Finset` or `Set`. -/
def collections (type : Expr) (values : Expr → MetaM (Array Expr)) : MetaM (Array Expr) := do
  let some item := type.getAppArgs[0]? | failure
  let empty ← mkAppOptM ``EmptyCollection.emptyCollection #[type, none]
  let single ← mkAppOptM ``Singleton.singleton #[item, type, ← synthInstance (← mkAppM ``Singleton #[item, type])]
  let insert ← mkAppOptM ``Insert.insert #[item, type, ← synthInstance (← mkAppM ``Insert #[item, type])]
  return (picked (← values item) setShapes).map fun members =>
    members.getLast?.elim empty fun last => members.dropLast.foldr (mkApp2 insert) (single.app last)

/-- The identity, the swaps of the first points, and their products. -/
def permutations (points : Array Expr) : MetaM (Array Expr) := do
  let swaps ← (picked points [[0, 1], [1, 2], [0, 2]]).mapM (mkAppM `Equiv.swap ·.toArray)
  let products ← (picked swaps [[0, 1], [1, 0]]).mapM (mkAppM `Equiv.trans ·.toArray)
  return #[← mkAppM `Equiv.refl #[← inferType (← points[0]?.getDM failure)]] ++ swaps ++ products

/-- Being one of a few points, and being none of them. -/
def predicates (x : Expr) (points : Array Expr) : MetaM (Array Expr) :=
  (picked points ((List.range 16).map fun mask => (List.range 4).filter mask.testBit)).flatMapM fun members => do
    let cases ← members.mapM (mkEq x)
    let any := mkOrN cases
    #[any, if cases.isEmpty then mkConst ``True else mkNot any].mapM (mkLambdaFVars #[x])

/-- Constants, a few formulas, and then tables that differ from a constant at the first points. -/
def functions (x range : Expr) (points results : Array Expr) : MetaM (Array Expr) := do
  let cases ← (points.toList.take 4).filterMapM fun point => do
    let test ← mkEq x point
    return (← synthesized? (mkApp (mkConst ``Decidable) test)).map (#[test, ·])
  let choose := mkApp (mkConst ``ite [← getLevel range]) range
  let tables := (picked results (firstTuples (cases.length + 1) 160).toList).map fun table =>
    ((cases.zip table.tail).filter (·.2 != table.head!)).foldr
      (fun (test, result) rest => mkApp2 (mkAppN choose test) result rest) table.head!
  let formulas : Array (MetaM Expr) := #[pure x, do mkAdd x (← mkNumeral range 1), mkAdd x x, mkMul x x, mkAppM ``Neg.neg #[x]]
  let formulas ← if (← inferType x) == range then formulas.filterMapM attempt else pure #[]
  (results.extract 0 2 ++ formulas ++ tables.extract 1).mapM (mkLambdaFVars #[x])

end TheoremLedger
