/-
Imports a project, and answers jobs about it: one line of JSON for each, as soon as it is done, so
that a job that hangs or crashes loses no other.
-/
import Lean.Elab.Command
import Lean.Elab.SyntheticMVars
import Lean.Elab.Tactic.Meta
open Lean Meta

namespace TheoremLedger

def parseName (text : String) : Name :=
  if text.toName.isAnonymous then (text.splitOn ".").foldl .str .anonymous else text.toName

def items (json : Json) : List Json := (json.getArr?.toOption.getD #[]).toList

def textOf (json : Json) : String := json.getStr?.toOption.getD ""

def namesIn (json : Json) (key : String) : List Name :=
  (items (json.getObjValD key)).map (parseName ∘ textOf)

def shown (term : Expr) : MetaM String := return (← ppExpr term).pretty 1000

/-- Steps are Lean's heartbeats, in thousands, so a limit is the same on every machine. -/
def withSteps (steps : Nat) (action : MetaM α) : MetaM α :=
  withCurrHeartbeats <| withTheReader Core.Context ({ · with maxHeartbeats := steps * 1000 }) action

/-- None, with nothing changed, if the action fails or runs past a limit. -/
def attempt (action : MetaM α) : MetaM (Option α) := do
  let before ← saveState
  tryCatchRuntimeEx (some <$> action) fun _ => do before.restore; return none

def parse (category : Name) (text : String) : MetaM Syntax := do
  ofExcept (Parser.runParserCategory (← getEnv) category text)

def succeeds (action : MetaM Unit) : MetaM Bool := Option.isSome <$> attempt action

def byTactic (goal : MVarId) (text : String) (steps := 3000) : MetaM Bool := succeeds <| withSteps steps do
  let (left, _) ← Elab.runTactic goal (← parse `tactic text) { errToSorry := false }
  if !left.isEmpty || (← instantiateMVars (.mvar goal)).hasSorry then failure

def require (action : MetaM Bool) : MetaM Unit := do unless ← action do failure

def mkOrN (cases : List Expr) : Expr := cases.dropLast.foldr mkOr (cases.getLastD (mkConst ``False))

def isComparison (claim : Expr) : Bool := [``Eq, ``Ne, ``LE.le, ``LT.lt, ``GE.ge, ``GT.gt].any claim.isAppOf

/-- The first part of the name of its module. -/
def libraryOf (env : Environment) (name : Name) : Name :=
  (env.getModuleIdxFor? name).elim .anonymous (env.header.moduleNames[·.toNat]!.getRoot)

/-- What a theorem proves, or what a `def … : Prop` states. -/
def statementOf (name : Name) : MetaM (Option Expr) := do
  let info ← getConstInfo name
  let levels := info.levelParams.map fun u =>
    if (info.type.find? (· == .sort (.param u))).isSome then Level.succ .zero else .zero
  let type := info.instantiateTypeLevelParams levels
  if type.isProp then return if info.hasValue then info.instantiateValueLevelParams! levels else none
  return if ← isProp type then type else none

/-- `host` is given if it holds the project already, beside these programs. -/
unsafe def serve (tasks : List (String × (Json → MetaM Json))) (host : Option Environment := none) : IO Unit := do
  let request ← IO.ofExcept (Json.parse (← IO.FS.readFile "request.json"))
  searchPathRef.modify ((items (request.getObjValD "searchPath")).map (⟨textOf ·⟩) ++ ·)
  enableInitializersExecution
  let imports := (`Init :: namesIn request "modules").toArray.map ({ module := · })
  let env ← host.getDM (importModules imports {} (loadExts := true) (leakEnv := true))
  let mut state : Core.State := { env := env.setMainModule `TheoremLedgerMatches }
  let answers ← IO.FS.Handle.mk "answers.jsonl" .write
  for job in items (request.getObjValD "jobs") do
    let some task := tasks.lookup (textOf (job.getObjValD "task")) | throw (.userError "no such task")
    let answer : MetaM Json := tryCatchRuntimeEx (withSteps 200000 (task job)) fun error =>
      return Json.mkObj [("failure", ← error.toMessageData.toString)]
    -- The kernel counts its steps from the start of a thread, so each job gets a new one.
    let thread ← IO.asTask (answer.run'.toIO { fileName := "", fileMap := default } state) .dedicated
    let (json, after) ← IO.ofExcept (← IO.wait thread)
    state := { after with messages := {} }
    answers.putStrLn json.compress
    answers.flush
  if request.getObjValD "keep" == true then
    -- The proofs may rest on the modules that were asked for, whatever else the host holds.
    let constants := state.env.constants.foldStage2 (fun all _ info => all.push info) #[]
    saveModuleData "TheoremLedgerMatches.olean" state.env.mainModule
      { (default : ModuleData) with imports, constants, constNames := constants.map (·.name) }

/-- With `#eval`, the environment would also hold the term that is being evaluated. -/
elab "#serve_theorem_ledger" tasks:ident* : command => do
  let table ← tasks.toList.mapM fun (task : Ident) => do
    let name := task.getId.toString (escape := false)
    return (name, ← unsafe evalConst (Json → MetaM Json) (.str `TheoremLedger s!"{name}Job"))
  let host ← getEnv
  unsafe serve table host

end TheoremLedger
