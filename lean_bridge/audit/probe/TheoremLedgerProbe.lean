/-
Reads compiled modules and reports what they hold, as JSON. It judges nothing.

`facts` runs none of the project's code and never merges its modules into one environment. So
two libraries may declare the same name, and a name always means what it meant to the module that
used it. Only the toolchain and the trusted libraries are imported: they are the host.
`texts` does import the project, to print with its notation; no verdict depends on it.
-/
import Lean.Elab.Command
import Lean.Elab.PreDefinition.Structural.Eqns
import Lean.Elab.PreDefinition.WF.Eqns
import Lean.Data.Json
import Lean.PrettyPrinter
import Lean.Util.CollectAxioms
open Lean

namespace TheoremLedgerProbe

def readRequest (α : Type) [FromJson α] (file := "request.json") : IO α := do
  IO.ofExcept (Json.parse (← IO.FS.readFile file) >>= fromJson?)

def parseName (text : String) : Name :=
  if text.toName.isAnonymous then (text.splitOn ".").foldl .str .anonymous else text.toName

def userName (name : Name) : Name := (privateToUserName? name).getD name

/-! ## Modules and the names that they declare -/

structure Source where
  name : String
  /-- The `.olean` file, and then its server and private parts. None if the host has the module. -/
  parts : Array String
  /-- Whether its definitions are pinned. -/
  own : Bool
  deriving FromJson

structure Wanted where
  name : String
  module : Option String
  deriving FromJson

structure FactsRequest where
  modules : Array Source
  wanted : Array Wanted
  /-- What earlier runs have found out about the libraries: see `summary`. -/
  summaries : Array (String × Nat)
  deriving FromJson

structure Constant where
  module : Name
  info : ConstantInfo
  hosted : Bool := false
  toolchain : Bool := false
  own : Bool := false
  deriving Inhabited

structure World where
  host : Environment
  /-- The host's modules that are not the toolchain's. -/
  libraries : NameHashSet := {}
  /-- The modules that the host lacks. -/
  data : Std.HashMap Name ModuleData := {}
  imports : Std.HashMap Name (Array Name) := {}
  declared : Std.HashMap Name (Array Constant) := {}
  /-- Private constants, under the names that their authors gave them. -/
  hidden : Std.HashMap Name (Array Constant) := {}

def World.add (world : World) (module : Name) (data : ModuleData) (own : Bool) : World := Id.run do
  let ⟨host, libraries, modules, imports, declared, hidden⟩ := world
  let mut declared := declared
  let mut hidden := hidden
  for info in data.constants do
    let constant : Constant := { module, info, own }
    declared := declared.alter info.name fun old => (old.getD #[]).push constant
    if let some name := privateToUserName? info.name then
      hidden := hidden.alter name fun old => (old.getD #[]).push constant
  return ⟨host, libraries, modules.insert module data, imports.insert module (data.imports.map (·.module)), declared, hidden⟩

def readParts (parts : Array System.FilePath) : IO ModuleData := do
  let some (data, _) := (← readModuleDataParts parts).back? | throw (.userError "no module data")
  return data

/-- The project's modules, and what they import. -/
def World.load (host : Environment) (sources : Array Source) : IO World := do
  let (hosted, others) := sources.partition (·.parts.isEmpty)
  let libraries := hosted.map (parseName ·.name)
  let mut world : World := { host, libraries := libraries.foldl (·.insert ·) {} }
  for source in others do
    world := world.add (parseName source.name) (← readParts (source.parts.map (⟨·⟩))) source.own
  let inHost := (host.header.modules.zip host.header.moduleData).foldl
    (fun table (entry, data) => table.insert entry.module data) ({} : Std.HashMap Name ModuleData)
  let mut pending := libraries ++ world.imports.valuesArray.flatten
  while let some module := pending.back? do
    pending := pending.pop
    if world.imports.contains module then continue
    if let some data := inHost[module]? then
      world := { world with imports := world.imports.insert module (data.imports.map (·.module)) }
    else
      let file ← findOLean module
      let parts := #[file, file.addExtension "server", file.addExtension "private"]
      world := world.add module (← readParts (← parts.filterM (·.pathExists))) false
    pending := pending ++ world.imports[module]!
  return world

/-- Not what the host has only for the probe's sake. -/
def World.fromHost (world : World) (name : Name) : Option Constant := do
  let module := world.host.header.modules[(← world.host.getModuleIdxFor? name).toNat]!.module
  guard (world.imports.contains module)
  return { module, info := ← world.host.find? name, hosted := true, toolchain := !world.libraries.contains module }

def World.candidates (world : World) (name : Name) : Array Constant :=
  world.declared.getD name #[] ++ (world.fromHost name).toArray

structure State where
  visible : Std.HashMap Name (Std.HashSet Name) := {}
  ids : Std.HashMap (Name × Name) Nat := {}
  constants : Array Constant := #[]
  /-- The host's constants that were asked for. -/
  wanted : Array Name := #[]
  summaries : Std.HashMap Name Nat := {}
  /-- The summaries that this run has added, with their modules. -/
  learnt : Array (String × String × Nat) := #[]

abbrev ProbeM := ReaderT World (StateRefT State CoreM)

def visibleFrom (module : Name) : ProbeM (Std.HashSet Name) := do
  if let some known := (← get).visible[module]? then return known
  let mut seen : Std.HashSet Name := {}
  let mut pending := #[module]
  while let some next := pending.back? do
    pending := pending.pop
    unless seen.contains next do
      seen := seen.insert next
      pending := pending ++ (← read).imports.getD next #[]
  modify fun state => { state with visible := state.visible.insert module seen }
  return seen

/-- The host knows only the first module that declares a theorem, so the others are searched. -/
def isVisible (module : Name) (constant : Constant) : ProbeM Bool := do
  let visible ← visibleFrom module
  if visible.contains constant.module then return true
  unless constant.hosted && constant.info matches .thmInfo _ do return false
  let header := (← read).host.header
  return (header.modules.zip header.moduleData).any fun (other, data) =>
    visible.contains other.module && data.constNames.contains constant.info.name

/-- What `name` can mean in `module`. Lean merges equal theorems, so there may be several. -/
def resolve (module name : Name) : ProbeM (Array Constant) := do
  let all := (← read).candidates name
  if all.size ≤ 1 then return all
  all.filterM (isVisible module)

def idOf (constant : Constant) : ProbeM Nat := do
  let key := (constant.module, constant.info.name)
  if let some id := (← get).ids[key]? then return id
  modifyGet fun state => let id := state.constants.size
    (id, { state with ids := state.ids.insert key id, constants := state.constants.push constant })

/-! ## Shapes: terms without binder names and proofs -/

structure Shape where
  lines : Array String := #[]
  numbers : Std.HashMap String Nat := {}
  seen : Std.HashMap (Name × Name × Expr) Nat := {}
  mentions : Array Constant := #[]

abbrev ShapeM := StateRefT Shape ProbeM

/-- Equal lines share a number, so the text does not depend on how the term lies in memory. -/
def line (text : String) : ShapeM Nat := do
  if let some number := (← get).numbers[text]? then return number
  modifyGet fun shape => (shape.lines.size,
    { shape with numbers := shape.numbers.insert text shape.lines.size, lines := shape.lines.push text })

def levelShape (parameters : List Name) : Level → String
  | .zero => "0"
  | .succ u => s!"(s {levelShape parameters u})"
  | .max u v => s!"(m {levelShape parameters u} {levelShape parameters v})"
  | .imax u v => s!"(i {levelShape parameters u} {levelShape parameters v})"
  | .param name => s!"u{parameters.idxOf name}"
  | .mvar _ => "?"

/-- True only of proofs, though not of all. Any two proofs of a proposition are equal. -/
def isProof (constant : Constant) : ProbeM Bool := do
  if constant.info matches .thmInfo _ then return true
  let .const head _ := constant.info.type.getForallBody.getAppFn | return false
  return (← resolve constant.module head).any (·.info.type.getForallBody.isProp)

/-- Lean numbers these itself, and shares them between unrelated definitions. -/
def isAuxiliary (name : Name) : Bool := (userName name).isInternalDetail

partial def isProjection : Expr → Bool
  | .lam _ _ body _ => isProjection body
  | .proj _ _ (.bvar 0) => true
  | _ => false

/-- Whether Lean declares this name along with an inductive type. -/
def comesWithType (world : World) : Name → Bool
  | .str type part =>
    (["casesOn", "recOn", "brecOn", "below", "noConfusion", "noConfusionType", "ctorIdx"].contains part
      && (world.candidates type).any (·.info.isInductive)) || (part == "go" && comesWithType world type)
  | _ => false

def mention (module name : Name) : ShapeM Unit := do
  let found ← resolve module name
  modify fun shape => { shape with mentions := shape.mentions ++ found.filter (·.own) }

partial def termShape (owner : Constant) (term : Expr) : ShapeM Nat := do
  let key := (owner.module, owner.info.name, term)
  if let some number := (← get).seen[key]? then return number
  let number ← fresh
  modify fun shape => { shape with seen := shape.seen.insert key number }
  return number
where
  fresh : ShapeM Nat := do
    if let .const head _ := term.getAppFn then
      if ← (← resolve owner.module head).anyM (isProof ·) then return ← line "proof"
    let part := termShape owner
    let level := levelShape owner.info.levelParams
    match term with
    | .bvar index => line s!"var {index}"
    | .sort u => line s!"sort {level u}"
    | .const name levels => line s!"const {← reference name} {levels.map level}"
    | .app f a => line s!"app {← part f} {← part a}"
    | .lam _ type body _ => line s!"fun {← part type} {← part body}"
    | .forallE _ type body _ => line s!"all {← part type} {← part body}"
    | .letE _ type value body _ => line s!"let {← part type} {← part value} {← part body}"
    | .lit (.natVal value) => line s!"nat {value}"
    | .lit (.strVal value) => line s!"str {value.quote}"
    | .mdata _ inner => part inner
    | .proj type index inner => line s!"proj {← reference type} {index} {← part inner}"
    | .fvar _ | .mvar _ => throwError "{owner.info.name} has a free variable"
  /-- What Lean generated is spelled out in place; what the author wrote is pinned by itself. -/
  reference (name : Name) : ShapeM String := do
    for constant in (← resolve owner.module name).filter (·.own) do
      match constant.info with
      | .ctorInfo info => mention constant.module info.induct
      | .recInfo info => info.all.forM (mention constant.module)
      | .defnInfo info =>
        let generated := isAuxiliary name || isProjection info.value || comesWithType (← read) name
        if info.safety == .safe && generated then
          let content := s!"{← termShape constant info.type} {← termShape constant info.value}"
          return if isAuxiliary name then s!"({content})" else s!"{name} ({content})"
        mention owner.module name
      | _ => mention owner.module name
    return toString name

def constantShape (constant : Constant) : ShapeM Unit := do
  discard <| line s!"type {← termShape constant constant.info.type}"
  match constant.info with
  | .defnInfo info => discard <| line s!"def {← termShape constant info.value}"
  | .opaqueInfo info =>
    discard <| line s!"opaque {← termShape constant info.value}"
    -- The body of a `partial def`, which its tests run.
    mention constant.module (info.name ++ `_unsafe_rec)
  | .inductInfo info =>
    discard <| line s!"inductive {info.numParams}"
    for name in info.ctors do
      for constructor in ← resolve constant.module name do
        discard <| line s!"constructor {name} {← termShape constructor constructor.info.type}"
  | _ => pure ()

/-! ## What a wanted declaration is: a proof, a proposition, or an object with or without proofs

There is no environment to ask, so types are read as they are written. What cannot be read so is
taken for plain data, which proves nothing. -/

/-- The types of the variables that have been opened, by number. -/
abbrev Locals := Array Expr

def openBinder (locals : Locals) (domain body : Expr) : Locals × Expr :=
  (locals.push domain, body.instantiate1 (.fvar ⟨.num .anonymous locals.size⟩))

/-- Their proofs only keep a representation tidy, so a value of one of these states nothing. -/
def containers : List Name := [`Finset, `Finsupp, `DFinsupp, `PNat, `NNReal, `NNRat]

/-- The core library's types that hold what they are given. `Fin`, `Rat` and `String` do not. -/
def wrappers : List Name :=
  [``Subtype, ``Sigma, ``PSigma, ``Prod, ``PProd, ``Sum, ``PSum, ``PLift, ``ULift, ``Decidable]

/-- What a function of this type returns, with the definitions at its head unfolded. -/
def resultOf (module : Name) (locals : Locals) (type : Expr) : Nat → ProbeM (Locals × Expr)
  | 0 => return (locals, type)
  | fuel + 1 => do
    let type := type.consumeMData.headBeta
    if let .forallE _ domain body _ := type then
      let (locals, body) := openBinder locals domain body
      return ← resultOf module locals body fuel
    let .const name levels := type.getAppFn | return (locals, type)
    let #[{ info := .defnInfo info, .. }] ← resolve module name | return (locals, type)
    if containers.contains name then return (locals, type)
    let value := info.value.instantiateLevelParams info.levelParams levels
    resultOf module locals (value.beta type.getAppArgs) fuel

def applied (type : Expr) (arguments : Array Expr) : Expr :=
  arguments.foldl (init := type) fun type argument =>
    if type.isForall then type.bindingBody!.instantiate1 argument else type

partial def isProposition (module : Name) (locals : Locals) (type : Expr) : ProbeM Bool := do
  let type := type.consumeMData.headBeta
  if let .forallE _ domain body _ := type then
    let (locals, body) := openBinder locals domain body
    return ← isProposition module locals body
  let sort ← match type.getAppFn with
    | .fvar ⟨.num _ index⟩ => pure locals[index]?
    | .const name levels =>
      pure ((← resolve module name)[0]?.map (·.info.instantiateTypeLevelParams levels))
    | _ => pure none
  let some sort := sort | return false
  return (← resultOf module locals (applied sort type.getAppArgs) 200).2.isProp

/-- Whether every value of this type holds a proof. `inside` names the types that it is a part of. -/
partial def carriesProofs (module : Name) (inside : List Name) (locals : Locals) (type : Expr) :
    ProbeM Bool := do
  if ← isProposition module locals type then return true
  let (locals, type) ← resultOf module locals type 200
  let .const name levels := type.getAppFn | return false
  let #[constant@{ info := .inductInfo info, .. }] ← resolve module name | return false
  let isCoreData := [`Init, `Std, `Lean].contains constant.module.getRoot
    && !wrappers.contains name && !isClass (← read).host name
  if isCoreData || containers.contains name || info.ctors.isEmpty then return false
  if inside.length > 32 || (info.isRec && inside.contains name) then return false
  info.ctors.allM fun constructor => do
    let #[constructor] ← resolve module constructor | return false
    let parameters := type.getAppArgs.extract 0 info.numParams
    let mut fields := applied (constructor.info.instantiateTypeLevelParams levels) parameters
    let mut locals := locals
    while fields.isForall do
      if ← carriesProofs module (name :: inside) locals fields.bindingDomain! then return true
      (locals, fields) := openBinder locals fields.bindingDomain! fields.bindingBody!
    return false

def roleOf (constant : Constant) : ProbeM String := do
  let type := constant.info.type
  if constant.info matches .thmInfo _ then return "proof"
  unless constant.info matches .defnInfo _ | .axiomInfo _ do return "data"
  if type.getForallBody.isProp then
    return if constant.info matches .defnInfo _ then "proposition" else "data"
  if ← isProposition constant.module #[] type then return "proof"
  return if ← carriesProofs constant.module [] #[] type then "construction" else "data"

/-- Its role, the constants in what it states, and the shape of that with any `¬` set apart. -/
def describeWanted (constant : Constant) : ProbeM Json := do
  let role ← roleOf constant
  let itself := mkConst constant.info.name (constant.info.levelParams.map .param)
  let stated := if role == "proposition" then itself else constant.info.type.consumeMData
  let uses ← stated.getUsedConstants.flatMapM (resolve constant.module)
  let mut claim := stated.not?.getD stated
  if let .const name levels := claim then
    if let #[{ info := .defnInfo info, .. }] ← resolve constant.module name then
      claim := info.value.instantiateLevelParams info.levelParams levels
  let (_, shape) ← (termShape constant (claim.not?.getD claim)).run {}
  return json% {
    id: $(← idOf constant), role: $role, states: $(← uses.mapM idOf),
    negated: $(stated.not?.isSome != claim.not?.isSome), claim: $(shape.lines) }

/-! ## The graph of constants below the wanted ones -/

def kindOf : ConstantInfo → String
  | .thmInfo _ => "theorem"
  | .axiomInfo _ => "axiom"
  | .defnInfo _ => "def"
  | .opaqueInfo _ => "opaque"
  | .inductInfo _ => "inductive"
  | .ctorInfo _ => "constructor"
  | .recInfo _ => "recursor"
  | .quotInfo _ => "quotient"

/-- Its first line, that of its name, and its last. -/
def linesOf (constant : Constant) : ProbeM (Option (List Nat)) := do
  let name := constant.info.name
  let ranges ← match (← read).data[constant.module]? with
    | none => findDeclarationRanges? name
    | some data =>
      let some (_, entries) := data.entries.find? (·.1 == declRangeExt.name) | return none
      let entries : Array (Name × DeclarationRanges) := unsafe unsafeCast entries
      pure ((entries.binSearch (name, default) (Name.quickLt ·.1 ·.1)).map (·.2))
  return ranges.map fun found => [found.range.pos.line, found.selectionRange.pos.line, found.range.endPos.line]

def usualAxioms : Array Name := #[``propext, ``Classical.choice, ``Quot.sound]

def notable : Nat := 1 <<< usualAxioms.size

/-- For a constant of the host, a bit for each usual axiom below it, and `notable` if there is more to tell. -/
partial def summary (name : Name) : ProbeM Nat := do
  if let some known := (← get).summaries[name]? then return known
  let note (bits : Nat) : ProbeM Unit := modify fun state => { state with summaries := state.summaries.insert name bits }
  note notable
  let some constant := (← read).fromHost name | return notable
  let bits ← fresh constant
  note bits
  if bits < notable && !constant.toolchain && (toString name).toName == name then
    modify fun state => { state with learnt := state.learnt.push (toString constant.module, toString name, bits) }
  return bits
where
  below (names : List Name) : ProbeM Nat := names.foldlM (fun bits name => (bits ||| ·) <$> summary name) 0
  fresh (constant : Constant) : ProbeM Nat := do
    if constant.info.isUnsafe || constant.info.isPartial then return notable
    if constant.toolchain then
      return (← collectAxioms name).foldl (· ||| 1 <<< usualAxioms.idxOf ·) 0
    match constant.info with
    | .axiomInfo _ => return notable
    | .ctorInfo info => summary info.induct
    | .inductInfo info =>
      -- Types and their constructors mention each other, so they are taken as one.
      let block := info.all ++ (← info.all.flatMapM fun type => return (← getConstInfoInduct type).ctors)
      if block.any (← get).wanted.contains then return notable
      let used ← block.flatMapM fun member => return (← getConstInfo member).type.getUsedConstants.toList
      below (used.filter (!block.contains ·))
    | info => below info.getUsedConstantsAsSet.toList

/-- Where nothing about a constant of the host is notable, its axioms stand in for it. -/
def describe (constant : Constant) : ProbeM Json := do
  let world ← read
  let mut used := #[]
  let mut unknown := #[]
  if constant.toolchain then
    used := (← collectAxioms constant.info.name).filterMap world.fromHost
  else
    let mut axioms := 0
    for name in constant.info.getUsedConstantsAsSet do
      let found ← resolve constant.module name
      if found.isEmpty then unknown := unknown.push name
      for other in found do
        let bits ← if other.hosted then summary name else pure notable
        if bits < notable then axioms := axioms ||| bits else used := used.push other
    for name in usualAxioms, bit in [0:usualAxioms.size] do
      if axioms.testBit bit then used := used ++ (world.fromHost name).toArray
  let uses ← used.mapM idOf
  return json% {
    name: $(toString constant.info.name), shown: $(toString (userName constant.info.name)),
    module: $(toString constant.module), kind: $(kindOf constant.info),
    toolchain: $(constant.toolchain), uses: $uses, unknown: $(unknown.map toString), lines: $(← linesOf constant),
    safe: $(!constant.info.isUnsafe && !constant.info.isPartial) }

def find (wanted : Wanted) : ProbeM (Array Constant) := do
  let name := parseName wanted.name
  let inModule (constant : Constant) := wanted.module.all (parseName · == constant.module)
  let world ← read
  let found := (world.candidates name).filter inModule
  unless found.isEmpty do return found
  let inLibraries := world.libraries.toArray.filterMap fun module => world.fromHost (mkPrivateNameCore module name)
  return (world.hidden.getD name #[] ++ inLibraries).filter inModule

def survey (request : FactsRequest) : ProbeM Json := do
  let found ← request.wanted.mapM find
  -- What leads to a wanted constant is spelled out, and earlier summaries would hide it.
  let wanted := found.flatten.filter (·.hosted)
  let isReusable := wanted.all (·.toolchain)
  let earlier := if isReusable then request.summaries.map fun (name, bits) => (name.toName, bits) else #[]
  let summaries := Std.HashMap.insertMany {} (earlier ++ wanted.map (·.info.name, notable))
  modify ({ · with summaries, wanted := wanted.map (·.info.name) })
  let foundIds ← found.mapM (·.mapM idOf)
  let roots ← found.flatten.mapM describeWanted
  let mut constants := #[]
  while let some constant := (← get).constants[constants.size]? do
    constants := constants.push (← describe constant)
  let mut shapes := #[]
  let mut shaped : Std.HashSet Nat := {}
  let assumed := (← get).constants.filter fun c => !c.toolchain && c.info matches .axiomInfo _
  let mut pending := assumed ++ found.flatten
  while let some constant := pending.back? do
    pending := pending.pop
    let id ← idOf constant
    unless shaped.contains id do
      shaped := shaped.insert id
      let (_, shape) ← (constantShape constant).run {}
      let mentions ← shape.mentions.mapM idOf
      shapes := shapes.push (json% { id: $id, lines: $(shape.lines), mentions: $mentions })
      pending := pending ++ shape.mentions
  while let some constant := (← get).constants[constants.size]? do
    constants := constants.push (← describe constant)
  let mut spellings := #[]
  if found.any (·.isEmpty) then
    for (name, all) in (← read).declared do
      if all.any (·.own) && !isAuxiliary name then spellings := spellings.push (toString (userName name))
  let imports := (← read).imports
  let imports := request.modules.map fun source => imports[parseName source.name]!.map toString
  return json% {
    found: $foundIds, roots: $roots, constants: $constants, shapes: $shapes, spellings: $spellings,
    imports: $imports, learnt: $((← get).learnt) }

/-- The answer appears whole, and `next` runs while the caller reads it. -/
def answering (next : ProbeM Unit) : CoreM Unit := do
  let request ← readRequest FactsRequest
  let work : ProbeM Unit := do
    IO.FS.writeFile "answer.part" (← survey request).compress
    IO.FS.rename "answer.part" "answer.json"
    next
  (work.run (← World.load (← getEnv) request.modules)).run' {}

def facts : CoreM Unit := answering (pure ())

/-! ## Texts for people -/

structure TextsRequest where
  searchPath : Array String
  modules : Array String
  names : Array String
  /-- Off when the project's own initializers cannot run here. -/
  extensions : Bool
  deriving FromJson

def signature (name : Name) : MetaM Format := return (← PrettyPrinter.ppSignature name).fmt

/-- A recursive definition as it was written, before Lean compiled the recursion away. -/
def writtenValue (env : Environment) (definition : DefinitionVal) : Expr :=
  ((Elab.Structural.eqnInfoExt.find? env definition.name).map (·.value)
    <|> (Elab.WF.eqnInfoExt.find? env definition.name).map (·.value)).getD definition.value

/-- The binders that a signature shows before its colon. -/
def namedBinders : Expr → Nat
  | .forallE name _ body info =>
    if name.hasMacroScopes && info.isExplicit then 0 else namedBinders body + 1
  | _ => 0

def declarationText (info : ConstantInfo) : MetaM Format := do
  let env ← getEnv
  match info with
  | .defnInfo definition =>
    let binders := namedBinders info.type
    let body ← Meta.lambdaBoundedTelescope (writtenValue env definition) binders fun _ => Meta.ppExpr
    return f!"def {← signature info.name} :={Format.nest 2 ("\n" ++ body)}"
  | .inductInfo type =>
    let keyword := if isStructure env info.name then "structure" else "inductive"
    let lines ← type.ctors.mapM fun name => return Format.nest 2 f!"\n| {← signature name}"
    return f!"{keyword} {← signature info.name}{Format.join lines}"
  | _ => return f!"{kindOf info} {← signature info.name}"

def textOf (name : Name) : MetaM Json := do
  let info ← getConstInfo name
  let mut scope := Name.anonymous
  for part in (userName name).getPrefix.components do
    scope := scope ++ part
    activateScoped scope
  let text ← if info matches .thmInfo _ then Meta.ppExpr info.type else declarationText info
  return text.pretty 100

/-- `host` is given if it holds the modules already. -/
unsafe def texts (host : Option Environment) : IO Unit := do
  let request ← readRequest TextsRequest
  searchPathRef.modify (request.searchPath.toList.map (⟨·⟩) ++ ·)
  enableInitializersExecution
  let imports := request.modules.map fun name => ({ module := parseName name } : Import)
  let env ← host.getDM (importModules imports {} (loadExts := request.extensions) (leakEnv := true))
  let options := ({} : Options) |> (pp.funBinderTypes.set · true) |> (pp.deepTerms.set · true)
    |> (pp.maxSteps.set · 100000)
  let answers ← request.names.mapM fun text => do
    let name := parseName text
    let context : Core.Context := {
      fileName := "", fileMap := default, options, maxHeartbeats := 0,
      currNamespace := (userName name).getPrefix }
    try return (← (textOf name).run'.toIO context { env }).1 catch _ => return Json.null
  IO.FS.writeFile "answer.json" (toJson answers).compress

elab "#print_theorem_ledger" : command => do
  let host ← getEnv
  unsafe texts host

end TheoremLedgerProbe
