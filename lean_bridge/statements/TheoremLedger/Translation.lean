/-
From the tree of a `says` to a proposition. This file is trusted.

A number has the smallest of the types `Nat`, `Int` and `Rat` in which Lean's operation is Python's.
Where Python would stop with an error, Lean has a junk value. So a term comes with the conditions
that it *needs*, and no comparison counts in favour of the statement unless they hold. A refutation
is of the other reading, in which none counts against it unless they hold.
-/
import Lean.Elab.Tactic.Omega.Frontend
import TheoremLedger.Jobs
open Lean Meta

namespace TheoremLedger

/-- Reads the values of the variables, and gathers what is needed. -/
abbrev Translate := ReaderT (List (String × Expr)) (StateRefT (Array Expr) MetaM)

/-! ## Conditions -/

/-- Whether `omega` proves this from the premises in scope, and the kernel agrees. -/
def evident (condition : Expr) : MetaM Bool := do
  let found ← attempt <| withSteps 2000 do
    let proof ← mkFreshExprMVar condition
    if let some goal ← proof.mvarId!.falseOrByContra then
      goal.withContext do Elab.Tactic.Omega.omega (← getLocalHyps).toList goal
    let closed ← instantiateMVars (← mkLambdaFVars (← getLCtx).getFVars (← mkExpectedTypeHint proof condition))
    return !closed.hasSorry && (Kernel.check (← getEnv) {} closed).toBool
  return found == some true

def need (condition : Expr) : Translate Unit := do
  unless (← get).contains condition || (← evident condition) do modify (·.push condition)

def gathering (action : Translate α) : Translate (α × List Expr) := do
  let (result, needs) ← (action (← read)).run #[]
  return (result, needs.toList)

def assuming (premises : List Expr) (action : Translate α) : Translate α :=
  premises.foldr (fun premise inner => withLocalDeclD `h premise fun _ => inner) action

def arrows (premises : List Expr) (conclusion : Expr) : Expr :=
  premises.foldr (mkForall `h .default) conclusion

/-- A proposition that is false if a need fails, or true if the statement has it as a premise. -/
def guarded (positive : Bool) (action : Translate Expr) : Translate Expr := do
  let (claim, needs) ← gathering action
  return if positive then needs.foldr mkAnd claim else arrows needs claim

/-- A part that Python evaluates only under these premises. -/
def onlyIf (premises : List Expr) (action : Translate α) : Translate α := do
  let (result, needs) ← gathering (assuming premises action)
  unless needs.isEmpty do need (arrows premises (mkAndN needs))
  return result

/-! ## Types and conversions -/

def natType := mkConst ``Nat
def intType := mkConst ``Int
def ratType := mkConst ``Rat

def typeOf (term : Expr) : MetaM Expr := do whnfR (← instantiateMVars (← inferType term))

def rank (type : Expr) : Nat := [natType, intType, ratType].idxOf type

def family (type : Expr) : Name := [`nat, `int, `rat].getD (rank type) `field

/-- The body of a definition in Operations.lean, at these arguments. -/
def operation (name : Name) (arguments : Array Expr) : MetaM Expr := do
  let some call ← attempt (mkAppM (`TheoremLedger.Operations ++ name) arguments)
    | throwError "there is no `{name.getString!}` for values of type {← inferType arguments[0]!}"
  return ((← getConstInfo call.getAppFn.constName!).value!.beta call.getAppArgs)

def operate (name : Name) (arguments : Array Expr) : MetaM Expr := do
  operation (family (← typeOf arguments[0]!) ++ name) arguments

def numeral (type : Expr) (n : Nat) : MetaM Expr :=
  operation (family type ++ `numeral) (if rank type < 3 then #[mkRawNatLit n] else #[type, mkRawNatLit n])

def itemType (list : Expr) : MetaM Expr := do
  let type ← typeOf list
  let some item := type.app1? ``List | throwError "a list is needed, but Lean has {list} : {type}"
  whnfR item

def decided (claim : Expr) : MetaM Expr := do
  let search := synthInstance (mkApp (mkConst ``Decidable) claim)
  let decision ← (← attempt search).getDM (withoutModifyingEnv (activateScoped `Classical *> search))
  return mkApp2 (mkConst ``Decidable.decide) claim decision

def isTrue (truth : Expr) : MetaM Expr := do
  if let some (claim, _) := truth.app2? ``Decidable.decide then return claim
  unless (← typeOf truth).isConstOf ``Bool do throwError "{truth} is not a truth value in Lean"
  mkEq truth (toExpr true)

def choice (condition yes no : Expr) : MetaM Expr := do
  mkAppOptM ``ite #[none, condition, (← decided condition).appArg!, yes, no]

partial def convert (wanted term : Expr) : Translate Expr := do
  let (wanted, type) := (← whnfR (← instantiateMVars wanted), ← typeOf term)
  if ← isDefEq type wanted then return term
  if wanted.isProp then return ← isTrue term
  if let some inner := wanted.app1? ``Option then return ← mkAppM ``Option.some #[← convert inner term]
  if rank type < rank wanted then
    if (← attempt (numeral wanted 0)).isNone then throwError "the number {term} stands where {wanted} is needed"
    if let some n := term.nat? then return ← numeral wanted n
    if rank wanted < 3 then return ← operate (if wanted == intType then `toInt else `toRat) #[term]
    if type == ratType && term.isAppOfArity ``HDiv.hDiv 6 then
      return ← operate `divide #[← convert wanted term.appFn!.appArg!, ← convert wanted term.appArg!]
    return ← operation (`field ++ [`ofNat, `ofInt, `ofRat][rank type]!) #[wanted, term]
  if rank type < 3 then
    need (← operate `fitsBelow #[term])
    return ← convert wanted (← operate `down #[term])
  if let some item := wanted.app1? ``List then
    if let some (_, values) := term.listLit? then return ← mkListLit item (← values.mapM (convert item))
    if let .lit (.strVal bits) := term then
      if item.isConstOf ``Bool && bits.toList.all ['0', '1'].contains then return toExpr (bits.toList.map (· == '1'))
    return ← withLocalDeclD `x (← itemType term) fun x => do
      let (value, needs) ← gathering (convert item x)
      unless needs.isEmpty do
        need (← mkForallFVars #[x] (arrows [← operation `list.member #[x, term]] (mkAndN needs)))
      mkAppM ``List.map #[← mkLambdaFVars #[x] value, term]
  throwError "{term} has the type {type}, but {wanted} is needed"

partial def wider (a b : Expr) : Expr :=
  match a.app1? ``List, b.app1? ``List with
  | some x, some y => mkApp a.appFn! (wider x y)
  | _, _ => if rank a < rank b then b else a

/-- The values, in the first type from `least` on that holds them all. -/
def alike (values : List Expr) (least := natType) : Translate (List Expr) := do
  values.mapM (convert ((← values.mapM (typeOf ·)).foldl wider least))

def binary (name : Name) (a b : Expr) (least := natType) : Translate Expr := do
  operate name (← alike [a, b] least).toArray

/-! ## Arithmetic and words -/

def nonzero (a : Expr) : MetaM Expr := do return mkNot (← mkEq a (← numeral (← typeOf a) 0))

def integer (a : Expr) : Translate Expr := do if rank (← typeOf a) < 2 then pure a else convert intType a

def arithmetic (name : String) (a b : Expr) : Translate Expr := do
  let width := max (rank (← typeOf a)) (rank (← typeOf b))
  match name with
  | "add" | "multiply" => binary (.mkSimple name) a b
  | "subtract" =>
    let stays ← pure (width == 0) <&&> do evident (← binary `atMost b a)
    binary `subtract a b (if stays then natType else intType)
  | "divide" => need (← nonzero b); binary `divide a b ratType
  | "quotient" | "remainder" =>
    need (← nonzero b)
    let plain ← pure (decide (width < 2)) <&&> do evident (← binary `atMost (mkNatLit 0) b)
    binary (.mkSimple (if plain then name else "floor" ++ name.capitalize)) a b (if plain then natType else intType)
  | "power" =>
    if rank (← typeOf b) > 1 then throwError "an exponent may be a fraction; if it is whole, write it with `//`"
    let natural ← binary `atMost (mkNatLit 0) b
    if ← evident natural then return ← operate `power #[a, ← convert natType b]
    need (mkOr (← nonzero a) natural)
    operate `signedPower #[(← alike [a] ratType)[0]!, ← convert intType b]
  | _ => throwError "unknown operation {name}"

/-- A definition at these arguments. Those that it leaves implicit are inferred. -/
def word (name : Name) (arguments : List Expr) : Translate Expr := do
  let mut call ← mkConstWithFreshMVarLevels name
  let mut rest := arguments
  let mut instances := #[]
  repeat
    let type ← inferType call
    if let (true, .forallE _ wanted _ _) := (rest.isEmpty, type) then
      if let some default := wanted.getOptParamDefault? then call := mkApp call default; continue
    let .forallE _ wanted _ info ← (if rest.isEmpty then pure type else whnf type) | break
    if info.isExplicit then
      let argument :: later := rest | break
      call := mkApp call (← convert wanted argument)
      rest := later
    else
      call := mkApp call (← mkFreshExprMVar wanted)
      if info.isInstImplicit then instances := instances.push call.appArg!
  unless rest.isEmpty do throwError "{name} takes fewer than {arguments.length} arguments"
  for slot in instances do discard <| isDefEq slot (← synthInstance (← inferType slot))
  let result ← instantiateMVars call
  if result.hasMVar then throwError "the implicit arguments of {name} cannot be inferred"
  let mut value := result
  if (← typeOf value).isAppOf ``Option then
    need (← isTrue (← mkAppM ``Option.isSome #[value]))
    value ← mkAppM ``Option.get! #[value]
  let type ← typeOf value
  if type.isProp then decided value else if type.isAppOf ``Fin then mkAppM ``Fin.val #[value] else pure value

/-! ## Mathlib's `Finset`, as the list of its members in increasing order -/

/-- The range must hold all the members. The mark lets a sum or a count go over the set itself. -/
private def membersAmong (range set : Expr) : MetaM Expr := withLocalDeclD `d natType fun d => do
  let test ← mkLambdaFVars #[d] (← decided (← mkAppM ``Membership.mem #[set, d]))
  return mkAnnotation `finset (← mkAppM ``List.filter #[test, range])

private def finset? (list : Expr) : Option Expr :=
  (annotation? `finset list).map fun filter => filter.appFn!.appArg!.bindingBody!.appFn!.appArg!.appFn!.appArg!

private def member (x list : Expr) : MetaM Expr :=
  (finset? list).elim (operation `list.member #[x, list]) fun set => mkAppM ``Membership.mem #[set, x]

private def filtered (x test list : Expr) : Translate Expr := do
  let some set := finset? list | mkAppM ``List.filter #[← mkLambdaFVars #[x] test, list]
  let claim ← isTrue test
  membersAmong list.consumeMData.appArg! (← mkAppOptM `Finset.filter #[none, ← mkLambdaFVars #[x] claim, ← mkLambdaFVars #[x] (← decided claim).appArg!, set])

private def total (list : Expr) : MetaM Expr := do
  if let some set := finset? list then return ← mkAppM `Finset.sum #[set, .lam `x natType (.bvar 0) .default]
  if let some (_, _, summand, items) := list.app4? ``List.map then
    if let some set := finset? items then return ← mkAppM `Finset.sum #[set, summand]
  operation (family (← itemType list) ++ `sum) #[list]

/-! ## Operations on values -/

/-- Operations.lean has none for a field, whose order may not be decidable. -/
private def extreme (name : String) (a b : Expr) : Translate Expr := do
  let [a, b] ← alike [a, b] | unreachable!
  if rank (← typeOf a) < 3 then return ← operate (.mkSimple name) #[a, b]
  if name == "min" then choice (← operate `atMost #[a, b]) a b else choice (← operate `atMost #[a, b]) b a

def length (list : Expr) : MetaM Expr := do
  if let some set := finset? list then return ← mkAppM `Finset.card #[set]
  mkAppM (if (← typeOf list).isConstOf ``String then ``String.length else ``List.length) #[list]

def place (list index : Expr) : Translate Expr := do
  if (← typeOf index) == natType then return index
  operation `int.place #[← convert intType index, ← length list]

def onValues (name : String) (values : List Expr) : Translate Expr := do
  match name, values with
  | "list", _ =>
    let values ← alike values
    mkListLit (← values.head?.elim (pure natType) (typeOf ·)) values
  | "negate", [a] => operate `negate (← alike [a] intType).toArray
  | "abs", [a] =>
    if rank (← typeOf a) == 3 then return ← extreme "max" a (← operate `negate #[a])
    if (← typeOf a) == natType then pure a else operate `abs #[a]
  | "floor", [a] | "ceil", [a] => if rank (← typeOf a) < 2 then pure a else operate (.mkSimple name) #[a]
  | "binomial", [n, k] =>
    let negative ← binary `below (← integer k) (mkNatLit 0)
    let n ← convert natType n
    let value ← onlyIf [mkNot negative] do operation `nat.binomial #[n, ← convert natType k]
    if ← evident (mkNot negative) then pure value else choice negative (mkNatLit 0) value
  | "len", [list] => length list
  | "sum", [list] =>
    if (← itemType list).isConstOf ``Bool then return ← mkAppM ``List.count #[toExpr true, list]
    total list
  | "min", [list] | "max", [list] =>
    if let some (_, first :: rest) := list.listLit? then return ← rest.foldlM (extreme name) first
    need (← nonzero (← length list))
    operation (family (← itemType list) ++ .mkSimple (name ++ "Of")) #[list]
  | "index", [list, index] =>
    need (← binary `atMost (← operate `negate #[← convert intType (← length list)]) index)
    need (← binary `below index (← length list))
    operation `list.item #[list, ← place list index]
  | "sized", [list, size] => need (← mkEq (← length list) size); pure list
  | "slice", [list, start, stop] =>
    mkAppM ``List.drop #[← place list start, ← mkAppM ``List.take #[← place list stop, list]]
  | "through", [low, high] => binary `range (← integer low) (← binary `add (← integer high) (mkNatLit 1))
  | "range", [start, stop] =>
    if start.nat? == some 0 && (← typeOf stop) == natType then return ← mkAppM ``List.range #[stop]
    binary `range (← integer start) (← integer stop)
  | "steps", [_, _, step] => need (← nonzero step); operation `int.steps (← values.mapM (convert intType)).toArray
  | "from", [low] =>
    let low ← integer low
    withLocalDeclD `x (← typeOf low) fun x => do mkLambdaFVars #[x] (← binary `atMost low x)
  | "above", [type, low] => withLocalDeclD `x type fun x => do mkLambdaFVars #[x] (← binary `below low x)
  | "between", [type, low, high] => withLocalDeclD `x type fun x => do
    mkLambdaFVars #[x] (mkAnd (← binary `atMost low x) (← binary `atMost x high))
  | "provided", [condition, value] => need (← isTrue condition); pure value
  | "clamped", [a] => if (← typeOf a) == natType then pure a else operate `down #[← convert intType a]
  | "whole", [a] => integer a
  | "asWideAs", [a, b] => return (← alike [a, b])[0]!
  | "membersUpTo", [most, set] => membersAmong (← mkAppM ``List.range #[← binary `add (← convert natType most) (mkNatLit 1)]) set
  | _, [a, b] => arithmetic name a b
  | _, _ => throwError "unknown operation {name}"

def equal (a b : Expr) : Translate Expr := do
  let [a, b] ← alike [a, b] | unreachable!
  if (← typeOf a).isConstOf ``Bool then return mkIff (← isTrue a) (← isTrue b)
  mkEq a b

/-! ## Trees -/

structure Domain where
  type : Expr
  /-- What makes a value a member. -/
  conditions : Expr → Translate (List Expr)

def binding (name : String) (value : Expr) : Translate α → Translate α := withReader ((name, value) :: ·)

def logical := ["true", "not", "and", "or", "implies", "all", "any", "equal", "below", "atMost", "in"]

mutual

partial def term (tree : Json) : Translate Expr := withIncRecDepth do
  let .str kind :: parts := items tree | throwError "malformed tree"
  if logical.contains kind then
    let (sure, possible) := (← proposition true tree, ← proposition false tree)
    unless sure == possible do need (arrows [possible] sure)
    return ← decided sure
  match kind, parts with
  | "number", [.str digits] => numeral natType digits.toNat!
  | "text", [.str text] => pure (mkStrLit text)
  | "variable", [.str name] => (← read).lookup name |>.getDM (throwError "unknown variable {name}")
  | "word", .str name :: arguments => word (parseName name) (← arguments.mapM term)
  | "if", [test, yes, no] =>
    let condition ← isTrue (← term test)
    let branches ← alike [← onlyIf [condition] (term yes), ← onlyIf [mkNot condition] (term no)]
    choice condition branches[0]! branches[1]!
  | "zeroIfNegative", [number, value] =>
    let negative ← binary `below (← integer (← term number)) (mkNatLit 0)
    if ← evident (mkNot negative) then term value else choice negative (mkNatLit 0) (← onlyIf [mkNot negative] (term value))
  | "each", [name, source, test, element] => comprehension ``List.map (textOf name) source test element
  | "joined", [name, source, test, element] => comprehension ``List.flatMap (textOf name) source test element
  | _, _ => onValues kind (← parts.mapM term)

partial def comprehension (combine : Name) (name : String) (source test element : Json) : Translate Expr := do
  let list ← term source
  let members ← domain source
  withLocalDeclD (.mkSimple name) (← itemType list) fun x => binding name x do
    let (result, needs) ← gathering do
      onlyIf (← members.conditions x) do
        let keep ← term test
        let kept ← if (← isTrue keep).isTrue then pure list else filtered x keep list
        let value ← onlyIf ([← isTrue keep].filter (!·.isTrue)) (term element)
        mkAppM combine #[← mkLambdaFVars #[x] value, kept]
    unless needs.isEmpty do need (← mkForallFVars #[x] (mkAndN needs))
    return result

/-- A range, a list, or a word whose Lean name is a type or a predicate. -/
partial def domain (tree : Json) : Translate Domain := do
  if let .str kind :: first :: rest := items tree then
    if ["from", "through", "range"].contains kind then
      let (low, high) := (← integer (← term first), ← rest.mapM fun last => do integer (← term last))
      return ⟨← typeOf low, fun x => do
        let above ← if low.nat? == some 0 && (← typeOf x) == natType then pure [] else pure [← binary `atMost low x]
        return above ++ (← high.mapM (binary (if kind == "range" then `below else `atMost) x ·))⟩
  let values ← term tree
  match ← whnf (← inferType values) with
  | .sort _ => return ⟨values, fun _ => pure []⟩
  | .forallE _ type (.sort .zero) _ => return ⟨← whnfR type, fun x => pure [values.beta #[x]]⟩
  | _ => return ⟨← itemType values, fun x => do return [← member x values]⟩

/-- True only if the tree is true. If not `positive`, false only if the tree is false. -/
partial def proposition (positive : Bool) (tree : Json) : Translate Expr := withIncRecDepth <| guarded positive do
  let same := proposition positive
  match items tree with
  | [.str "true"] => pure (mkConst ``True)
  | [.str "not", a] => mkNot <$> proposition (!positive) a
  | [.str "and", a, b] => let first ← same a; mkAnd first <$> assuming [first] (same b)
  | [.str "or", a, b] => let first ← same a; mkOr first <$> assuming [mkNot first] (same b)
  | [.str "implies", a, b] =>
    let premise ← proposition (!positive) a
    arrows [premise] <$> assuming [premise] (same b)
  | [.str "if", test, yes, no] =>
    let cases := [(test, yes), (toJson [.str "not", test], no)]
    mkAndN <$> cases.mapM fun (premise, branch) => same (toJson [.str "implies", premise, branch])
  | [.str "equal", a, b] => equal (← term a) (← term b)
  | [.str "below", a, b] => binary `below (← term a) (← term b)
  | [.str "atMost", a, b] => binary `atMost (← term a) (← term b)
  | [.str "in", a, source] =>
    let (value, members) := (← term a, ← domain source)
    if (← typeOf value) == members.type then return mkAndN (← members.conditions value)
    withLocalDeclD `x members.type fun x => do
      mkAppM ``Exists #[← mkLambdaFVars #[x] (mkAndN ((← members.conditions x) ++ [← equal value x]))]
  | [.str "all", .str name, source, body] => quantified true name source (same body)
  | [.str "any", .str name, source, body] => quantified false name source (same body)
  | _ => isTrue (← term tree)

partial def quantified (universal : Bool) (name : String) (source : Json) (body : Translate Expr) : Translate Expr := do
  if let .str "list" :: values := items source then
    let cases ← values.mapM fun value => do binding name (← term value) body
    return if universal then mkAndN cases else mkOrN cases
  let members ← domain source
  withLocalDeclD (.mkSimple name) members.type fun x => binding name x do
    let conditions ← members.conditions x
    let claim ← assuming conditions body
    if universal then mkForallFVars #[x] (arrows conditions claim)
    else mkAppM ``Exists #[← mkLambdaFVars #[x] (conditions.foldr mkAnd claim)]

end

def isNumber (type : Expr) := rank type < 3 || type.isConstOf `Real

/-- An instance of the project for a library's class on a library's numbers, such as its own `≤` on `ℝ`. -/
def rivalInstance? (statement : Expr) : MetaM (Option Name) := do
  let env ← getEnv
  let isLibrary (name : Name) := [`Init, `Std, `Batteries, `Mathlib].contains (libraryOf env name)
  statement.getUsedConstants.findM? fun name => do
    if isLibrary name || !(← isInstance name) then return false
    let declared := (← getConstInfo name).type.getForallBody
    let (shape, types) := declared.getAppFnArgs
    return declared.getUsedConstants.all isLibrary && shape != ``Inhabited && types.any isNumber && !shape.toString.startsWith "Decidable"

def translate (positive : Bool) (tree : Json) : MetaM Expr := do
  let statement ← instantiateMVars (← (proposition positive tree []).run' #[])
  check statement
  if let some name ← rivalInstance? statement then throwError "the project's instance {name} could change what it means"
  return statement

end TheoremLedger
