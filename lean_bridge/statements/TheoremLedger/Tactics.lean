/-
Looks for a proof as lines of tactics. It is not trusted: the lines are written to a file, which is
built and audited like any other.
-/
import TheoremLedger.Implication
open Lean Meta

namespace TheoremLedger.Tactics
open Idiom

abbrev Script := List String

structure Context where
  lemmas : List Name
  /-- The project's definitions, which tactics may unfold. -/
  definitions : List Name
  /-- In Lean's heartbeats, in thousands. -/
  stepsLeft : IO.Ref Nat
  /-- The first goal that was given up, and why. -/
  stuck : IO.Ref (Option (String × String))

/-- Fails if it finds no proof. -/
abbrev Search := ReaderT Context (OptionT MetaM)

def stepsForAProof := 100000
def stepsForATactic := 8000
def kernelSteps := 60000

/-- The file that is written sets the same depth and size. The kernel has a count of its own, at a third of the pace. -/
def limits (steps : Nat) (options : Options) : Options :=
  options.set `maxHeartbeats (steps / 3) |>.set `maxRecDepth 20000 |>.set `synthInstance.maxSize 4000

def giveUp : Search α := fun _ => OptionT.fail

/-- The first that succeeds. The others change nothing. -/
def firstOf (ways : List (Search α)) : Search α := fun context => OptionT.mk <|
  ways.findSomeM? fun way => attempt do (← (way context).run).getDM failure

/-- The kernel counts its steps from the start of a thread, so each tactic gets a new one. -/
def inThread (steps : Nat) (action : MetaM α) : MetaM (Option α × Nat) := do
  let counted : MetaM _ := withSteps steps <| withOptions (limits steps) do
    let start ← IO.getNumHeartbeats
    return (← attempt action, ((← IO.getNumHeartbeats) - start) / 1000)
  let work := counted.toIO (← readThe Core.Context) (← getThe Core.State) (← read) (← get)
  let (result, core, state) ← IO.ofExcept (← IO.wait (← IO.asTask work .dedicated))
  set core; set state
  return result

/-- The goals that one tactic leaves. -/
def step (goal : MVarId) (tactic : String) (steps := stepsForATactic) : Search (List MVarId) := do
  let left := (← read).stepsLeft
  if (← left.get) == 0 then giveUp
  let (goals, spent) ← inThread steps do
    Core.resetMessageLog
    let (goals, _) ← Elab.runTactic goal (← parse `tactic s!"({tactic})") { errToSorry := false }
    if (← instantiateMVars (.mvar goal)).hasSorry || (← MonadLog.hasErrors) then failure
    return goals
  left.modify (· - spent)
  goals.getDM giveUp

def closes (goal : MVarId) (tactic : String) (steps := stepsForATactic) : Search Script := do
  if (← step goal tactic steps).isEmpty then return [tactic] else giveUp

def bullet : Script → Script
  | [] => []
  | first :: rest => s!"· {first}" :: rest.map ("  " ++ ·)

/-- Some tactics, and then a proof of each goal that they leave. -/
def after (goal : MVarId) (tactics : Script) (rest : MVarId → Search Script) : Search Script := do
  let goals ← tactics.foldlM (fun goals tactic => goals.flatMapM (step · tactic)) [goal]
  let scripts ← goals.mapM fun goal => goal.withContext (rest goal)
  return tactics ++ match scripts, scripts.eraseDups with
    | [only], _ => only
    | _, [[same]] => [s!"all_goals {same}"]
    | _, _ => scripts.flatMap bullet

/-! ## Reading a goal -/

def spelled (name : Name) : MetaM String := return (← PrettyPrinter.ppTerm (mkIdent name)).pretty

def asArgument (term : Expr) : MetaM String := do
  let text := " ".intercalate (((← printed term).splitOn "\n").map (·.trimAscii.toString))
  return if term.nat?.isSome || term.isFVar || term.listLit?.isSome then text else s!"({text})"

def nameable : MetaM (List LocalDecl) := do
  let context ← getLCtx
  return context.decls.toList.filterMap id |>.filter fun x =>
    !x.userName.hasMacroScopes && (context.findFromUserName? x.userName).any (·.fvarId == x.fvarId)

/-- The variables whose type passes the test, each with its name and that type. -/
def variablesWith (test : Expr → Bool) : MetaM (List (String × Expr)) := do
  (← nameable).filterMapM fun x => do
    let type ← typeOf x.toExpr
    if test type then return some (← spelled x.userName, type) else return none

def partsOf (goal : MVarId) : MetaM (List Expr) := do everyPart (← claimsOf goal)

def constantsOf (goal : MVarId) : MetaM (List Name) := return (← partsOf goal).filterMap Expr.constName?

/-- The type in which its numbers can be subtracted. -/
def signedType (goal : MVarId) : MetaM String := do
  let parts ← partsOf goal
  return ([`Real, ``Rat].find? fun name => parts.any (·.isConstOf name)).elim "Int" toString

/-- The literals that something is divided by. -/
def moduli (goal : MVarId) : MetaM (List Nat) := do
  let divisor (part : Expr) := match part.getAppFnArgs with
    | (``HMod.hMod, #[_, _, _, _, _, m]) | (``Dvd.dvd, #[_, _, m, _]) | (`Mathematics.divides, #[m, _]) => m.nat?
    | (``HDiv.hDiv, #[type, _, _, _, _, m]) => if rank type > 1 then none else m.nat?
    | _ => none
  return ((← partsOf goal).filterMap divisor).filter (· > 1) |>.eraseDups

/-! ## Closing a goal -/

def withHints (tactic : String) (hints : List String) : String :=
  if hints.isEmpty then tactic else s!"{tactic} {listed hints}"

/-- How the kernel is to work out a claim without variables. -/
def evaluation (goal : MVarId) : Search Script := do
  let claim ← instantiateMVars (← goal.getType)
  if claim.hasFVar then giveUp
  let ranges := (claim.find? fun part => part.isForall && !part.isArrow || part.isAppOf ``Exists).isSome
  let decide := if claim.getUsedConstants.contains ``Classical.propDecidable
    then "(simp only [KernelRange.decide_eq, KernelRange.ite_eq]; decide +kernel)" else "decide +kernel"
  let opened (tactic : String) := if ranges then s!"open KernelRange in {tactic}" else tactic
  -- The kernel would work out each call of a recursion afresh, and `cbv` remembers them.
  if claim.getUsedConstants.any (·.getRoot == `Abbreviation) then
    firstOf [closes goal (opened decide), closes goal (opened "decide_cbv") (kernelSteps / 2)]
  else closes goal (opened decide) kernelSteps

/-- For Mathlib's sequences, the equations that the words' own definitions bring with them. -/
def recurrences : List (Name × List Name) := [
  (`Nat.factorial, [`Nat.factorial_zero, `Nat.factorial_succ]),
  (`Nat.fib, [`Nat.fib_zero, `Nat.fib_one, `Nat.fib_add_two]),
  (`harmonic, [`harmonic_zero, `harmonic_succ])]

def equationsFor (goal : MVarId) : MetaM (List String) := do
  let used ← constantsOf goal
  return ((recurrences.filter (used.contains ·.1)).flatMap (·.2)).filter (← getEnv).contains |>.map toString

def byGrind (goal : MVarId) : Search Script := do
  let used ← constantsOf goal
  let bounds := [(`Nat.factorial, `Nat.factorial_pos, "! "), (`Nat.Prime, `Nat.Prime.two_le, "→ ")]
  let env ← getEnv
  let facts := (bounds.filter fun (word, fact, _) => used.contains word && env.contains fact).map fun (_, fact, use) => s!"{use}{fact}"
  closes goal (withHints "grind" ((← read).definitions.map toString ++ (← equationsFor goal) ++ facts))

def directly (goal : MVarId) : Search Script := firstOf [closes goal "omega", byGrind goal]

/-- These take the last terms off sums and powers, and move casts inwards. -/
def simplifier (goal : MVarId) (powers := false) : Search String := do
  let parts ← partsOf goal
  let used := parts.filterMap Expr.constName?
  -- A long range of literals is better left whole.
  let ranges := (parts.filter fun part => part.isAppOfArity ``List.range 1 || part.isAppOfArity ``List.range' 3).filter
    fun range => range.hasFVar || (range.app1? ``List.range >>= Expr.nat?).any (· < 6)
  let inRanges := ranges.flatMap (·.getUsedConstants.toList)
  let peeling := [(``List.range, "List.range_succ"), (``List.range', "List.range'_1_concat, Nat.add_comm 1"), (``HMul.hMul, "Nat.mul_add")]
  let rules := [(``Int.toNat, "Function.comp_def"), (``Not, "Nat.mul_eq_zero"), (``Int.cast, "Rat.intCast_natCast")] ++
    if powers then [(``Rat, "Rat.pow_succ"), (``Int, "Int.pow_succ, Int.pow_mul")] else []
  -- A definition by `if` would be unfolded without end.
  let own := (← read).definitions.filter (·.getRoot != `Abbreviation)
  let fitting (rules : List (Name × String)) (names : List Name) := (rules.filter (names.contains ·.1)).map (·.2)
  let hints := fitting peeling inRanges ++ fitting rules used ++ own.map toString ++ (← equationsFor goal)
  return if powers then withHints "simp" hints ++ " at *" else withHints "simp_all" hints

def easily (goal : MVarId) : Search Script :=
  firstOf [evaluation goal, directly goal, do after goal [← simplifier goal] directly, do after goal [← simplifier goal true] directly]

/-- A proof with the help of some facts, from which those that it can do without are then dropped. -/
def usingFacts (goal : MVarId) (facts : List String) (finish : MVarId → Search Script) : Search Script := do
  let line (fact : String) := s!"have := {fact}"
  let proves (facts : List String) : Search Bool := do
    let before ← Meta.saveState
    let found ← firstOf [after goal (facts.map line) finish *> pure true, pure false]
    before.restore
    return found
  let mut kept ← facts.eraseDups.filterM fun fact => do
    let before ← Meta.saveState
    firstOf [step goal (line fact) *> pure true, pure false] <* before.restore
  unless !kept.isEmpty && (← proves kept) do giveUp
  let left := (← read).stepsLeft
  let steps ← left.get
  left.set 20000
  for size in [8, 3, 1].filter (· < kept.length) do
    let all := kept
    for start in (List.range all.length).filter (· % size == 0) do
      let fewer := kept.filter (!((all.drop start).take size).contains ·)
      if !fewer.isEmpty && (← proves fewer) then kept := fewer
  left.set stepsForAProof
  after goal (kept.map line) finish <* left.set steps

/-- Each lemma as it is, and at the variables in scope. -/
def lemmaFacts : Search (List String) := do
  let names := (← variablesWith fun type => isNumber type || type.isAppOf ``List).map (·.1)
  let values := names ++ (← variablesWith (rank · < 2)).map fun (x, _) => s!"({x} + 1)"
  let arguments := values ++ (pairs names).flatMap fun (x, y) => [s!"{x} {y}", s!"{y} {x}"]
  return (← read).lemmas.flatMap fun name => s!"@{name}" :: (" ".intercalate names :: arguments).map (s!"{name} {·}")

/-- `grind` does not know that squares are not negative. -/
def squares (goal : MVarId) (wide : Bool) : Search (List String) := do
  let numbers := (← variablesWith isNumber).take 4
  let type ← signedType goal
  let names := numbers.map (·.1)
  let both (a b : String) := [s!"{a} - {b}", s!"{a} + {b}"]
  let mut terms := names ++ (pairs (names ++ ["1"])).flatMap fun (a, b) => both a b
  if wide && names.length ≤ 2 then
    let literals := ((← partsOf goal).filterMap Expr.nat?).flatMap fun k => [k / 2, k]
    for k in ((2 :: literals).filter (· > 1)).eraseDups.take 4 do
      terms := terms ++ (pairs (names ++ ["1"])).flatMap fun (a, b) => both s!"{k} * {a}" b ++ both a s!"{k} * {b}"
  if wide then
    let products := names.map (s!"{·} ^ 2") ++ (pairs names).map fun (a, b) => s!"{a} * {b}"
    terms := terms ++ (pairs (if names.length == 4 then products.drop 4 else products)).map fun (a, b) => s!"{a} - {b}"
  return terms.map (s!"Inequality.square ({·} : {type})")

/-- Nor does it multiply inequalities. -/
def products (goal : MVarId) : Search (List String) := do
  let type ← signedType goal
  let mut (natural, signed, strict) : List String × List String × List String := ([], [], [])
  for h in ← nameable do
    let name ← spelled h.userName
    match (← instantiateMVars h.type).getAppFnArgs with
    | (``LE.le, #[over, _, _, _]) => if over == natType then natural := name :: natural else signed := name :: signed
    | (``LT.lt, #[over, _, _, _]) =>
      if over == natType then natural := s!"(Nat.succ_le_of_lt {name})" :: natural
      else (signed, strict) := (s!"(Std.le_of_lt {name})" :: signed, name :: strict)
    | _ => pure ()
  let mut casts := []
  for (x, over) in ← variablesWith isNumber do
    if over != natType then signed := signed ++ [s!"(Inequality.square {x})"] else
      natural := natural ++ [s!"(Nat.zero_le {x})"]
      casts := (if type == "Real" then s!"(Nat.cast_nonneg (α := Real) {x})" else s!"(@{type}.natCast_nonneg {x})") :: casts
  let differences := (pairs (← variablesWith fun over => isNumber over && over != natType)).map
    fun ((x, _), (y, _)) => s!"(Inequality.square ({x} - {y}))"
  let multiplied (rule : String) (facts : List String) :=
    (pairs (facts.take 7) ++ (facts.take 3).map fun h => (h, h)).map fun (h, k) => s!"Inequality.{rule} {h} {k}"
  return casts ++ multiplied "natProduct" natural ++ multiplied "strictProduct" strict ++ multiplied "product" (signed ++ casts ++ differences)

def asInequality (goal : MVarId) : Search Script := do
  let parts ← partsOf goal
  let isProduct (part : Expr) := part.isAppOfArity ``HPow.hPow 6 || part.isAppOfArity ``HMul.hMul 6 && part.appFn!.appArg!.nat?.isNone ||
    part.isAppOf ``HDiv.hDiv || part.isAppOf `Mathematics.factorial || part.isAppOf `Nat.factorial
  unless parts.any isProduct do giveUp
  let (few, many, multiples) := (← squares goal false, ← squares goal true, ← products goal)
  let isEquation := (← instantiateMVars (← goal.getType)).consumeMData.isEq
  firstOf ((if isEquation then [few] else [few, multiples, many, few ++ multiples]).map (usingFacts goal · byGrind))

/-- With the laws of division by a variable, and of divisibility. -/
def byDivisibility (goal : MVarId) : Search Script := do
  let parts := (← partsOf goal).filter (!·.hasLooseBVars)
  let divisions ← parts.filterMapM fun part => do
    let some (type, a, b) := (match part.getAppFnArgs with
      | (``HMod.hMod, #[type, _, _, _, a, b]) | (``HDiv.hDiv, #[type, _, _, _, a, b]) => some (type, a, b)
      | _ => none) | return none
    if rank type > 1 || b.nat?.isSome then return none
    let (a, b) := (← asArgument a, ← asArgument b)
    return some <| if type == natType then [s!"Nat.div_add_mod {a} {b}", s!"@Nat.mod_lt {a} {b}"]
      else [s!"Int.mul_ediv_add_emod {a} {b}", s!"@Int.emod_nonneg {a} {b}", s!"@Int.emod_lt_of_pos {a} {b}"]
  if divisions.isEmpty && !parts.any fun part => [``Int.gcd, ``Int.lcm, `Mathematics.divides].any part.isConstOf then giveUp
  let laws := ["Nat", "Int"].flatMap fun type => [s!"→ {type}.dvd_trans", s!"{type}.dvd_add", s!"{type}.gcd_dvd_left", s!"{type}.gcd_dvd_right"]
  let grind := withHints "grind" (laws ++ ["→ Nat.dvd_of_mod_eq_zero", "→ Int.dvd_of_emod_eq_zero", "Nat.mod_eq_zero_of_dvd", "Int.emod_eq_zero_of_dvd"])
  firstOf [usingFacts goal divisions.flatten byGrind, closes goal grind]

/-! ## Splitting a goal -/

def byWitness (goal : MVarId) : Search Script := do
  unless (← whnfR (← goal.getType)).isAppOf ``Exists do giveUp
  let names := (← variablesWith isNumber).map (·.1)
  let divisors ← moduli goal
  let near (x : String) := [x, s!"{x} + 1", s!"-{x}"] ++ (2 :: divisors).map (s!"{x} / {·}")
  let between := (pairs names).flatMap fun (x, y) => [s!"{x} + {y}", s!"({x} + {y}) / 2"]
  firstOf <| (["0", "1", "2"] ++ names.flatMap near ++ between).eraseDups.map fun value => after goal [s!"refine ⟨{value}, ?_⟩"] easily

def overRemainders (m : Nat) : List String → MVarId → Search Script
  | [], goal => firstOf [byGrind goal, goal.withContext (byWitness goal)]
  | x :: rest, goal =>
    let cases := (List.range m).map fun r => s!"{x} = {m} * q' + {r}"
    let pattern := " | ".intercalate (List.replicate m "rfl")
    after goal [s!"obtain ⟨{x}, {pattern}⟩ : ∃ q', {" ∨ ".intercalate cases} := ⟨{x} / {m}, by omega⟩"] (overRemainders m rest)

def byRemainders (goal : MVarId) : Search Script := do
  let names := (← variablesWith (rank · < 2)).map (·.1)
  let found ← moduli goal
  let tried := (([2].filter fun _ => found.any (· % 2 == 0)) ++ found ++ [found.foldl Nat.lcm 1]).eraseDups
  let choices := (names.map ([·]) ++ [names]).eraseDups
  firstOf <| tried.flatMap fun m => (choices.filter fun xs => 1 < m ^ xs.length && m ^ xs.length ≤ 64).map (overRemainders m · goal)

/-- For each prime in a premise, the rule on its divisors. -/
partial def primeRules (proof : String) (claim : Expr) : MetaM (List String) := do
  let claim ← whnfR claim
  if let some (a, b) := claim.and? then return (← primeRules s!"{proof}.1" a) ++ (← primeRules s!"{proof}.2" b)
  if claim.isAppOf `Nat.Prime then return [s!"Nat.Prime.eq_one_or_self_of_dvd {proof}"]
  return if claim.eq?.any (·.2.1.isAppOf `Mathematics.isPrime) then [s!"Mathematics.eq_of_dvd_prime {proof}"] else []

/-- With the facts that small numbers, and the variables, do not divide a prime. -/
def byPrimes (goal : MVarId) : Search Script := do
  let divisors := (2 :: 3 :: (← moduli goal).flatMap fun m => [5, 7].filter (m % · == 0)).eraseDups.map toString
  let divisors := divisors ++ (← variablesWith (· == natType)).map (·.1)
  let rules ← (← nameable).flatMapM fun h => do primeRules (← spelled h.userName) (← instantiateMVars h.type)
  let facts := rules.flatMap fun rule => divisors.map (s!"{rule} {·}")
  firstOf [usingFacts goal facts directly, after goal (facts.map (s!"have := {·}")) fun goal => if facts.isEmpty then giveUp else byRemainders goal]

/-- Writes each binomial coefficient as an entry of Pascal's triangle. -/
def inTriangle (goal : MVarId) (rest : MVarId → Search Script) : Search Script := do
  let used ← constantsOf goal
  let rules := [(``List.foldl, "Binomial.of_product"), (`Nat.choose, "Binomial.of_pascal Nat.choose_zero_right Nat.choose_zero_succ Nat.choose_succ_succ'")]
  let hints := (rules.filter (used.contains ·.1)).map (·.2)
  if hints.isEmpty then giveUp
  after goal [withHints "simp only" hints ++ " at *"] rest

def byBinomialTheorem (goal : MVarId) : Search Script := do
  let parts ← partsOf goal
  let some sum := parts.find? fun part => part.isAppOfArity ``List.sum 4 && part.getUsedConstants.contains `Binomial.choose | giveUp
  let bases ← (← subterms [sum] (·.isAppOfArity ``HPow.hPow 6)).filterMapM fun power => do
    let base := power.appFn!.appArg!
    if base.hasLooseBVars then return none else some <$> asArgument base
  let bases := (bases ++ ["1"]).eraseDups
  let finish (goal : MVarId) := firstOf [easily goal, after goal ["intro k _"] easily, closes goal "simp [Int.zero_pow, Nat.ne_of_gt ‹_›]"]
  firstOf <| (bases.flatMap fun x => bases.map (x, ·)).map fun (x, y) =>
    after goal ["try simp only [Nat.sub_zero, List.range_eq_range']", s!"rw [Binomial.in{sum.getArg! 0} {x} {y}]"] finish

def byBinomialLaws (goal : MVarId) : Search Script := do
  let parts ← partsOf goal
  let factorials := [`Mathematics.factorial, `Nat.factorial].filter fun name => parts.any (·.isConstOf name)
  let facts ← (parts.filter fun part => part.isAppOfArity `Binomial.choose 2 && !part.hasLooseBVars).eraseDups.flatMapM fun entry => do
    let (n, k) := (← asArgument entry.appFn!.appArg!, ← asArgument entry.appArg!)
    return [s!"Binomial.absorb ({n} - 1) ({k} - 1)", s!"Binomial.absorb {n} {k}", s!"Binomial.mirror {k} ({n} - {k})",
      s!"Binomial.choose.eq_3 ({n} - 1) ({k} - 1)"] ++ factorials.map (s!"Binomial.factorials {·} ({n} - {k}) {k}")
  usingFacts goal facts byGrind

/-- Mathlib's tactics, where the project imports them. -/
def byMathlib (goal : MVarId) : Search Script := do
  unless (← getEnv).header.moduleNames.any (·.getRoot == `Mathlib) do giveUp
  let isClosed := !(← instantiateMVars (← goal.getType)).hasFVar
  let squares := ((← squares goal false).take 12).map (·.replace "Inequality.square" "sq_nonneg")
  let nonlinear (goal : MVarId) := closes goal (withHints "nlinarith" squares)
  firstOf <| if isClosed then [closes goal "norm_num"] else
    [closes goal "positivity", nonlinear goal, after goal ["push_cast at *", "field_simp at *"] fun goal => firstOf [closes goal "ring", nonlinear goal]]

/-- First shows that quotients such as `n * (n + 1) / 2` are exact. -/
def byExactQuotients (goal : MVarId) : Search Script := do
  let claims ← (← partsOf goal).eraseDups.filterMapM fun part => do
    let (``HDiv.hDiv, #[type, _, _, _, a, m]) := part.getAppFnArgs | return none
    if part.hasLooseBVars || rank type > 1 || m.nat?.isNone || !a.isAppOf ``HMul.hMul then return none
    return some s!"{← asArgument m} * {← asArgument part} = {← asArgument a}"
  if claims.isEmpty then giveUp
  after goal [s!"suffices {" ∧ ".intercalate claims} by grind"] byRemainders

/-- Makes a variable that starts at some number start at 0. -/
def shifting (x : String) : MetaM Script := do
  for h in ← nameable do
    if let some (_, _, least, above) := (← instantiateMVars h.type).app4? ``LE.le then
      if let (some c, true) := (least.nat?, above.isFVar) then
        if (← spelled (← above.fvarId!.getUserName)) == x then
          return [s!"obtain ⟨{x}, rfl⟩ : ∃ m', {x} = m' + {c} := ⟨{x} - {c}, by omega⟩", s!"clear {h.userName}"]
  return []

def byInduction (goal : MVarId) (rest : MVarId → Search Script) : Search Script := do
  let (numbers, lists) := (← variablesWith (· == natType), ← variablesWith (·.isAppOf ``List))
  let parts ← partsOf goal
  let recursive := (parts.filterMap Expr.constName?).filter fun name => name.getRoot == `Mathematics || name == `Nat.fib
  let mut ways := lists.map fun (xs, _) => [s!"induction {xs} with | nil => ?_ | cons head {xs} ih => ?_"]
  for (x, _) in numbers do
    let start ← shifting x
    ways := ways ++ [start ++ [s!"induction {x} with | zero => ?_ | succ {x} ih => ?_"]]
    unless recursive.isEmpty && (← read).definitions.isEmpty do
      ways := ways ++ [start ++ [s!"induction {x} using Induction.twoSteps with | zero => ?_ | one => ?_ | more {x} ih ih' => ?_"]]
  ways := ways ++ (← read).definitions.map fun name => [s!"fun_induction {name}"]
  firstOf (ways.map (after goal · rest))

def bySumOfRange (goal : MVarId) : Search Script := do
  let lengths := (← partsOf goal).filterMap fun part => do
    let (_, _, _, list) ← part.app4? ``List.sum
    (← list.app3? ``List.range').2.1
  let arguments ← (lengths.filter (!·.hasLooseBVars)).mapM (asArgument ·)
  usingFacts goal (arguments.map (s!"Induction.twice_sum {·}")) byGrind

/-- The names for `intro`: a variable's own, and `h1`, `h2` and so on for premises. -/
def introduced (goal : MVarId) : MetaM (List String) := do
  forallTelescope (← instantiateMVars (← goal.getType)).consumeMData fun binders _ => do
    let mut context ← getLCtx
    let mut names := []
    for x in binders do
      let mut name := (← x.fvarId!.getUserName).eraseMacroScopes
      if ← isProof x then
        name := ((List.range' 1 1000).map (Name.mkSimple s!"h{·}")).find? (!context.usesUserName ·) |>.getD `h
        context := context.setUserName x.fvarId! name
      names := names ++ [← spelled name]
    return names

/-- A goal that is `outermost` is a part of the statement, and induction is tried only on those. -/
partial def solve (outermost : Bool) (goal : MVarId) : Search Script := goal.withContext do
  let target := (← instantiateMVars (← goal.getType)).consumeMData.headBeta
  let halves := after goal ["constructor"] (solve outermost)
  if target.isForall then
    return ← firstOf [evaluation goal, do after goal [" ".intercalate ("intro" :: (← introduced goal))] (solve outermost)]
  if target.isAppOf ``And then return ← firstOf [evaluation goal, closes goal "omega", halves]
  let harder (goal : MVarId) := firstOf [byExactQuotients goal, bySumOfRange goal, byMathlib goal, asInequality goal, byRemainders goal]
  firstOf [
    easily goal,
    inTriangle goal (solve outermost),
    byBinomialLaws goal,
    if outermost then firstOf [byBinomialTheorem goal, byPrimes goal, byMathlib goal] else giveUp,
    do usingFacts goal (← lemmaFacts) easily,
    byWitness goal,
    if outermost then firstOf [byDivisibility goal, byRemainders goal, byInduction goal easily, asInequality goal]
    else firstOf [do after goal [← simplifier goal ((← partsOf goal).contains ratType)] harder, harder goal],
    if outermost then byInduction goal (solve false) else giveUp,
    if outermost && target.isAppOf ``Iff then halves else giveUp,
    do
      let stepsLeft ← (← read).stepsLeft.get
      let reason := if !target.hasFVar then "Lean cannot work this out within its limit, or finds it false"
        else if stepsLeft == 0 then "the search was stopped at its limit" else "no proof was found"
      let text := (← ppGoal (← mkFreshExprMVar target).mvarId!).pretty 96
      if outermost then (← read).stuck.modify (· <|> some (reason, text))
      giveUp]

end TheoremLedger.Tactics
