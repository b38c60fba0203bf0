/-
The slips that make a true theorem say less than its author meant, and that show at values. Each is
a proposition about the statement's variables, to be watched where its hypotheses hold.
-/
import TheoremLedger.Evaluation
open Lean Meta

namespace TheoremLedger

/-- A slip if `claim` holds at some value, or with `always`, at every value. -/
structure Watch where
  kind : String
  subject : Expr
  /-- `subject` as it is printed where it stands. -/
  text : String
  claim : Expr
  always : Bool
  /-- Of the variable or the function that `subject` stands in for. -/
  name : String := ""

def watch (kind : String) (subject claim : Expr) (always : Bool) (name := "") : MetaM Watch :=
  return { kind, subject, text := ← shown subject, claim, always, name }

/-- Whether it is about one operation, and so needs only the variables of that. -/
def Watch.isArithmetic (watch : Watch) : Bool := watch.kind != "trivial-witness" && watch.kind != "weak-specification"

/-- The watch outside the binder of `x`. -/
def Watch.closed (x : Expr) (watch : Watch) : MetaM Watch := do
  unless watch.claim.containsFVar x.fvarId! do return watch
  let claim ← if watch.always then mkForallFVars #[x] watch.claim else mkAppM ``Exists #[← mkLambdaFVars #[x] watch.claim]
  return { watch with claim }

def operands? (term : Expr) (operation : Name) (types := [``Nat]) : Option (Expr × Expr) :=
  if term.isAppOfArity operation 6 && types.any (term.getArg! 0).isConstOf then
    (term.appFn!.appArg!, term.appArg!)
  else none

/-- A term of `Nat` computed in `Int`, and the subtractions that this changes. -/
partial def overIntegers (term : Expr) : Expr × List Expr := Id.run do
  for (name, make) in [(``HAdd.hAdd, mkIntAdd), (``HSub.hSub, mkIntSub), (``HMul.hMul, mkIntMul),
      (``HDiv.hDiv, mkIntDiv), (``HMod.hMod, mkIntMod)] do
    if let some (a, b) := operands? term name then
      let ((x, left), (y, right)) := (overIntegers a, overIntegers b)
      return (make x y, left ++ right ++ [term].filter fun _ => name == ``HSub.hSub)
  if let some (base, exponent) := operands? term ``HPow.hPow then
    let (x, inner) := overIntegers base
    return (mkApp2 (mkConst ``Int.pow) x exponent, inner)
  return (mkApp (mkConst ``Int.ofNat) term, [])

def isZero (term : Expr) : Bool := term.nat? == some 0

/-- Whether it says of a term that it is 0, which is to speak of the rounding itself. -/
def equatesToZero (claim : Expr) : Bool := claim.eq?.any fun (_, a, b) => isZero a || isZero b

/-- `a - b ≤ c` and `c < a - b` mean the same in `Int`, and `a - b = 0` speaks of the truncation. -/
def ignoresSign (claim difference : Expr) : Bool :=
  let isSide (relations : List Name) (place : Nat) :=
    relations.any (claim.isAppOfArity · 4) && claim.getArg! place == difference
  (operands? difference ``HSub.hSub).any (fun (a, b) => (overIntegers a).2.isEmpty && (overIntegers b).2.isEmpty) &&
    (equatesToZero claim || isSide [``LE.le, ``GT.gt] 2 || isSide [``LT.lt, ``GE.ge] 3)

/-- Lean's own functions, such as `List.take`, are written for an argument that stops at 0. -/
def takesNumbers (name : Name) : MetaM Bool := do
  return libraryOf (← getEnv) name != `Init || isComparison (mkConst name) || [``Dvd.dvd, ``Nat.cast, ``HPow.hPow].contains name

def truncations (guards : List Expr) (term : Expr) : MetaM (List Watch) := do
  let (exact, subtractions) := overIntegers term
  subtractions.filterMapM fun subtraction => do
    let some (a, b) := operands? subtraction ``HSub.hSub | return none
    -- `(a - b) + (b - a)` is the usual way to write a distance.
    let reversed := mkApp2 subtraction.appFn!.appFn! b a
    if (term.find? fun part => operands? part ``HAdd.hAdd |>.any fun (x, y) =>
        [x, y].contains subtraction && [x, y].contains reversed).isSome then return none
    let matters := mkNot (mkIntEq (mkApp (mkConst ``Int.ofNat) term) exact)
    some <$> watch "truncation" subtraction (mkAndN (guards ++ [← mkLT a b, matters])) false

def wholeNumbers := [``Nat, ``Int]

def equalsZero (term : Expr) : MetaM Expr := do mkEq term (← mkNumeral (← inferType term) 0)

def quotientSlips (guards : List Expr) (term : Expr) : MetaM (List Watch) := do
  let (``HDiv.hDiv, #[type, _, _, _, a, b]) := term.getAppFnArgs | return []
  let isWhole := wholeNumbers.any type.isConstOf
  unless isWhole || (``Rat :: realTypes).any type.isConstOf do return []
  let mut found := []
  if b.hasFVar then
    found := [← watch "zero-divisor" term (← equalsZero b) true]
    unless isWhole do found := found ++ [← watch "unguarded-divisor" term (mkAndN (guards ++ [← equalsZero b])) false]
  if !isWhole || isZero a || isZero b then return found
  if let (some x, some y) := (a.nat?, b.nat?) then
    if x % y == 0 then return []
    return [← watch (if x < y then "zero-quotient" else "rounded-quotient") term (mkConst ``True) true]
  let reciprocal ← if a.nat? == some 1 then pure [← watch "rounded-quotient" term (mkConst ``True) true] else pure []
  return found ++ [← watch "zero-quotient" term (← equalsZero term) true] ++ reciprocal

/-- The kind of slip that a rounded quotient is in this argument, if prose would have a fraction there:
in an exponent, or on its way into a field. `outer` is the kind in the whole term. -/
def roundingIn (term argument : Expr) (outer : Option String) : Option String :=
  match term.getAppFnArgs with
  | (``HPow.hPow, #[_, _, _, _, base, _]) => if argument == base then outer else if base.isAppOf ``Neg.neg then none else "rounded-exponent"
  | (``Nat.cast, #[type, _, _]) | (``Int.cast, #[type, _, _]) => if (``Rat :: realTypes).any type.isConstOf then "rounded-cast" else outer
  | (`Finset.sum, _) | (`Finset.prod, _) => outer.filter fun _ => argument.isLambda
  | (name, _) => outer.filter fun _ => [``HAdd.hAdd, ``HSub.hSub, ``HMul.hMul].contains name

def roundings (guards : List Expr) (term : Expr) (kind : Option String) : MetaM (List Watch) := do
  let (some kind, some (a, b)) := (kind, operands? term ``HDiv.hDiv wholeNumbers) | return []
  return [← watch kind term (mkAndN (guards ++ [mkNot (← equalsZero (← mkAppM ``HMod.hMod #[a, b]))])) false]

/-- That `x` is in another argument, which is then what a sum or a map runs over. -/
def membership? (x : Expr) (arguments : Array Expr) : MetaM (Option Expr) :=
  (arguments.filter (!·.isLambda)).findSomeRevM? fun argument => attempt (mkAppM ``Membership.mem #[argument, x])

/-- `guards` are what the statement has established where `term` stands, and `parent` is what it is an argument of. -/
partial def arithmeticSlips (guards : List Expr) (term : Expr) (parent := term) (rounding : Option String := none) : MetaM (List Watch) := do
  let under (more : List Expr) (part : Expr) := arithmeticSlips (guards ++ more) part term rounding
  match term with
  | .forallE name type body _ => withLocalDeclD name type fun x => do
    let inner ← under (if ← isProp type then [type] else []) (body.instantiate1 x)
    return (← under [] type) ++ (← inner.mapM (·.closed x))
  | .lam name type body _ => withLocalDeclD name type fun x => do
    let inner := (← under [] (body.instantiate1 x)) ++ (← truncations guards (body.instantiate1 x))
    if inner.isEmpty then return []
    let range ← membership? x parent.getAppArgs
    let isEverywhere := [`tsum, `tprod, `iSup, `iInf, `setOf].any parent.isAppOf
    let isLimit := parent.getUsedConstants.any (·.getRoot == `Filter)
    inner.filterMapM fun found => do
      if found.always || !found.claim.containsFVar x.fvarId! then return ← found.closed x
      if let some member := range then return ← { found with claim := mkAnd member found.claim }.closed x
      -- A limit forgets the first terms, where a difference may truncate. A rounding comes back.
      if found.kind.startsWith "rounded" && (isEverywhere || isLimit) || found.kind == "truncation" && isEverywhere then found.closed x else return none
  | .mdata _ body => under [] body
  | .app .. =>
    if let some (a, b) := term.and? then return (← under [] a) ++ (← under [a] b)
    if let some (a, b) := term.app2? ``Or then return (← under [mkNot b] a) ++ (← under [mkNot a] b)
    if let (``ite, #[_, test, _, yes, no]) := term.getAppFnArgs then
      return (← under [] test) ++ (← under [test] yes) ++ (← under [mkNot test] no)
    let mut found := (← quotientSlips guards term) ++ (← roundings guards term rounding)
    for argument in term.getAppArgs do
      if ← isAnInstance argument then continue
      let inner ← arithmeticSlips guards argument term (roundingIn term argument rounding)
      found := found ++ inner.filter fun watch => !(equatesToZero term && watch.subject == argument)
      if !ignoresSign term argument then
        if ← term.getAppFn.constName?.elim (pure true) takesNumbers then
          unless (operands? term ``HPow.hPow).any (·.1 == argument) do found := found ++ (← truncations guards argument)
    return found
  | _ => return []

/-- Each `∃` that the conclusion asserts, with 0 or the empty list for its witness. -/
partial def witnessSlips (claim : Expr) : MetaM (List Watch) := do
  let claim ← whnfR claim
  if let some (a, b) := claim.and? then return (← witnessSlips a) ++ (← witnessSlips b)
  let some (type, body@(.lam name ..)) := claim.app2? ``Exists | return []
  let type ← whnfR type
  let some witness ← attempt (type.app1? ``List |>.elim (mkNumeral type 0) (mkListLit · [])) | return []
  unless type.isAppOf ``List || [``Nat, ``Int, ``Rat].any type.isConstOf do return []
  return [← watch "trivial-witness" witness (body.beta #[witness]) true (toString name.eraseMacroScopes)]

/-- The project's function that the conclusion specifies, with the empty list for its result. -/
def specificationSlips (hypotheses : List Expr) (conclusion : Expr) : MetaM (List Watch) := do
  let env ← getEnv
  let isCall (part : Expr) := part.isApp && part.getAppFn.constName?.any (isOwnDefinition env) && part.getAppArgs.any (·.isFVar)
  -- In `∀ x ∈ f xs, P x`, the membership is a part of the specification.
  let (ranges, others) := hypotheses.partition (·.isAppOf ``Membership.mem)
  let some call := (conclusion :: ranges).findSome? (·.find? fun part => isCall part && !part.hasLooseBVars) | return []
  let some item := (← whnfR (← inferType call)).app1? ``List | return []
  let empty ← mkListLit item []
  let claim := (← mkArrowN ranges.toArray conclusion).replace fun part => if part == call then empty else none
  if (claim :: others).any (·.find? (· == call.getAppFn) |>.isSome) || !(← isTypeCorrect claim) then return []
  return [← watch "weak-specification" call claim true]

end TheoremLedger
