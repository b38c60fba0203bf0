/- Small types for a statement's type variables, and the statement opened at them. -/
import Lean.Util.ReplaceLevel
import TheoremLedger.Evaluation
open Lean Meta

namespace TheoremLedger

def finite (size : Nat) : Expr := mkApp (mkConst ``Fin) (mkNatLit size)

/-- In the order in which they are tried. Those that the project does not import are left out. -/
def carriers : MetaM (List Expr) := do
  let [nat, int, rat, bool, real, unit, empty] := [``Nat, ``Int, ``Rat, ``Bool, `Real, ``Unit, ``Empty].map mkConst | failure
  let all := [nat, int, rat, finite 3, bool, mkApp2 (mkConst ``Prod [0, 0]) int int,
    mkApp (mkConst `Set [0]) (finite 2), mkApp (mkConst `Equiv.Perm [1]) (finite 3)]
  let units ← attempt (mkAppOptM `Units #[rat, none])
  (all ++ units.toList ++ [real, unit, empty]).filterM fun type => succeeds do
    require (isDefEq (← inferType type) (.sort 1))

/-- A type, or a family of types. -/
def isTypeVariable (type : Expr) : Bool := type.getForallBody.isSort && !type.getForallBody.isProp

/-- Gives each of the `types` the first of its carriers with which the `instances` that it completes are found. -/
partial def assign (types : List (Expr × List Expr)) (instances : List Expr) : MetaM Unit := do
  let waiting ← instances.filterM fun x => do
    let type ← Core.betaReduce (← instantiateMVars (← inferType x))
    unless type.hasExprMVar do x.mvarId!.assign (← (← instanceOf? type).getDM (throwError "no small type has an instance of `{type}`"))
    return type.hasExprMVar
  let (x, carriers) :: rest := types | return
  let kind := (← instantiateMVars (← inferType x)).replaceLevel (some ·.normalize)
  let monads := [mkConst ``Option [0]].filter fun _ => kind == mkForall `a .default (.sort 1) (.sort 1)
  let families ← carriers.mapM fun carrier => forallTelescope kind fun xs _ => mkLambdaFVars xs carrier
  let put (value : Expr) := do x.mvarId!.assign value; assign rest waiting
  unless ← (monads ++ families).anyM (succeeds <| put ·) do put (monads ++ families).head!

/-- A value for each type variable, from the carriers for its place. Instances that are propositions become hypotheses if they must. -/
def typesFor (statement : Expr) (carriers : Nat → List Expr) : MetaM (List (Name × Expr)) := withSteps 6000 do
  let (xs, infos, _) ← forallMetaTelescope statement
  let types ← xs.toList.filterM fun x => isTypeVariable <$> inferType x
  let instances := ((xs.zip infos).filter (·.2.isInstImplicit)).toList.map (·.1)
  let choices := types.mapIdx fun i x => (x, carriers i)
  let choose (instances : List Expr) := do
    -- Each alone first, so that one without a carrier does not send the others through all of theirs.
    if types.length > 1 then choices.forM fun choice => withoutModifyingState (assign [choice] instances)
    assign choices instances
  unless ← succeeds (choose instances) do choose (← instances.filterM (not <$> isProof ·))
  types.mapM fun x => return ((← x.mvarId!.getDecl).userName.eraseMacroScopes, ← instantiateMVars x)

/-- Opens the statement's variables and hypotheses, with these types and their instances.
A proposition becomes a truth value, so that it can be decided. -/
partial def opening (types : List Expr) (claim : Expr) (scope : Array Expr) (next : Array Expr → Expr → MetaM α) : MetaM α := do
  let .forallE name type body info ← whnfCore claim | next scope claim
  let (name, type) := (name.eraseMacroScopes, type.replaceLevel (some ·.normalize))
  if isTypeVariable type then
    return ← opening types.tail (← Core.betaReduce (body.instantiate1 (types.headD (mkConst ``Nat)))) scope next
  if info.isInstImplicit then
    if let some found ← synthesized? type then return ← opening types (body.instantiate1 found) scope next
  if type.getForallBody.isProp then
    let asBool ← forallTelescope type fun xs _ => mkForallFVars xs (mkConst ``Bool)
    return ← withLocalDeclD name asBool fun x => do
      let value ← forallTelescope type fun xs _ => do mkLambdaFVars xs (← mkEq (mkAppN x xs) (toExpr true))
      opening types (body.instantiate1 value) (scope.push x) next
  withLocalDecl name info type fun x => opening types (body.instantiate1 x) (scope.push x) next

end TheoremLedger
