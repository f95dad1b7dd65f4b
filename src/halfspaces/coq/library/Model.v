(* Laws are what they are meant to be. Every probability measure of MathComp-Analysis gives a measurable Law,
   whose mean is the Lebesgue integral, and Lebesgue measure gives the one that Premises.v asks for on [0, 1].
   No proof of a lemma loads this file, so none depends on the axiom of choice that it uses. *)
From mathcomp Require Import all_ssreflect ssralg ssrnum interval.
From mathcomp.classical Require Import boolp classical_sets functions.
From mathcomp.analysis Require Import Rstruct reals ereal signed topology normedtype sequences numfun.
From mathcomp.analysis Require Import measure lebesgue_measure lebesgue_integral.
From Halfspaces Require Import HahnBanach Extension.
Import Order.TTheory GRing.Theory Num.Theory.
Set Bullet Behavior "Strict Subproofs".
Local Open Scope classical_set_scope.
Local Open Scope ring_scope.

(* Coq's real numbers, as MathComp sees them. A formula marked %Coq is in Coq's notation, not MathComp's. *)
Local Notation real := real_realType.
Delimit Scope R_scope with Coq.

Lemma indicatorE {T} (A : set T) : (fun x => indicator (A x)) = \1_A :> (T -> real).
Proof.
  apply/funext => x; rewrite indicE /indicator.
  by case: (pselect (A x)) => Ax; [rewrite If_true // mem_set | rewrite If_false // memNset].
Qed.

Lemma existsE {T} (A : nat -> set T) : (fun x => exists n, A n x) = \bigcup_n A n.
Proof. by apply/seteqP; split=> x [n]; exists n. Qed.

Lemma bounded_indicator {T} (S A : set T) : bounded_where S (fun x => indicator (A x)).
Proof.
  exists R1 => x _; rewrite /indicator.
  by case: (pselect (A x)) => Ax; [rewrite If_true | rewrite If_false] => //; split_Rabs; lra.
Qed.

Section Measure.
  Context {d} {T : measurableType d} (mu : {measure set T -> \bar real}) (S : set T).
  Hypotheses (measurable_S : measure.measurable S) (mass_1 : mu S = 1%E).

  Lemma bounded_integrable {f : T -> real} :
    measurable_fun S f -> bounded_where S f -> mu.-integrable S (EFin \o f).
  Proof.
    move=> /EFin_measurable_fun mf [M f_le].
    apply: (le_integrable measurable_S (g := cst (M : real)%:E)) => //.
    - by move=> x Sx /=; rewrite lee_fin; apply: le_trans (ler_norm _); exact/RleP/f_le.
    - by split; [exact: measurable_fun_cst | rewrite /= integral_cst // mass_1 mule1 ltey].
  Qed.

  Definition has_integral (f : T -> real) (m : real) : Prop :=
    [/\ measurable_fun S f, bounded_where S f & (\int[mu]_(x in S) (f x)%:E = m%:E)%E].

  Lemma integral_extends : exists D : Law T, draws D = S /\ forall f m, has_integral f m -> E D f = m.
  Proof.
    apply: hahn_banach.
    - move=> c; split; [exact: measurable_fun_cst | exact: bounded_const |].
      by rewrite integral_cst // mass_1 mule1.
    - move=> f g m n [mf Bf If] [mg Bg Ig]; split; [exact: measurable_funD | exact: bounded_plus |].
      by rewrite (integralD measurable_S (bounded_integrable mf Bf) (bounded_integrable mg Bg)) If Ig.
    - move=> c f m [mf Bf If]; split; [exact: measurable_funrM | exact/(bounded_mult (bounded_const _ c)) |].
      by rewrite (integralM measurable_S (bounded_integrable mf Bf) c) If.
    - move=> f m [_ _ If] positive; apply/RleP; rewrite -(@lee_fin real) -If.
      by apply: integral_ge0 => x Sx; rewrite lee_fin; exact/RleP/positive.
  Qed.

  (* The mean of each bounded measurable function is its Lebesgue integral. *)
  Definition integrates (D : Law T) : Prop :=
    forall f : T -> real, measurable_fun S f -> bounded_where S f ->
    (E D f : real)%:E = (\int[mu]_(x in S) (f x)%:E)%E.

  Lemma chance_is_measure {D A} : integrates D -> measure.measurable A -> (P D A : real)%:E = mu (A `&` S).
  Proof.
    move=> mean mA; rewrite /P -integral_indic // -indicatorE mean //; last exact: bounded_indicator.
    by rewrite indicatorE; exact: measurable_fun_indic.
  Qed.

  (* Countable additivity, as Measurable.v states it. MathComp has it for the complements, which grow. *)
  Lemma shrinking_sets (A : nat -> set T) (chance : nat -> real) :
    (forall n, measure.measurable (A n)) -> (forall n, A n.+1 `<=` A n) -> (forall x, ~ forall n, A n x) ->
    (forall n, (chance n)%:E = mu (A n `&` S)) -> Un_cv chance R0.
  Proof.
    move=> mA shrinks empty chanceE.
    have fills : \bigcup_n (S `\` A n) = S.
    { apply/seteqP; split=> [x [n _ []] // | x Sx].
      by have /existsNP[n outside] := empty x; exists n. }
    have : mu \o (fun n => S `\` A n) --> 1%E.
    { rewrite -mass_1 -[in X in _ --> X]fills; apply: nondecreasing_cvg_mu.
      - by move=> n; exact: measurableD.
      - by rewrite fills.
      - by apply/nondecreasing_seqP => n; apply/subsetPset => x [Sx outside]; split=> // /shrinks. }
    move=> /fine_cvg /(@cvgr_dist_lt _ [pseudoMetricNormedZmodType real of real^o]) close.
    move=> e /RltP /close[N _ later]; exists N => n /ssrnat.leP /later /=.
    rewrite measureD ?mass_1 ?ltey // setIC -chanceE /= subKr => /RltP.
    by rewrite /R_dist Rminus_0_r.
  Qed.

  (* The events may be those of the measure, or fewer. *)
  Theorem measure_gives_law `{Sigma T} : (forall A : set T, event A -> measure.measurable A) ->
    exists D : Law T, [/\ draws D = S, measurable D & integrates D].
  Proof.
    move=> events; have [D [support mean]] := integral_extends.
    have integrates_D : integrates D.
    { move=> f mf Bf; have finite := integral_fune_fin_num measurable_S (bounded_integrable mf Bf).
      by rewrite (mean f (Rintegral mu S f)) /has_integral /Rintegral fineK. }
    exists (extended D); split; first exact: support.
    - apply: measurable_extended => A mA shrinks empty.
      by apply: (shrinking_sets A) => // n; [exact: events | exact/(chance_is_measure integrates_D)/events].
    - by move=> f mf Bf; rewrite E_extended ?integrates_D // /bounded support.
  Qed.
End Measure.

(* The sigma-algebra of a measure. With this one, `measure_gives_law` asks nothing of the events. *)
Definition sigma_of {d} (T : measurableType d) : Sigma T.
Proof.
  apply: (Build_Sigma T measure.measurable measurableT (@measurableC _ _)) => A mA.
  by rewrite existsE; exact: bigcupT_measurable.
Defined.

(** * The uniform law on [0, 1] *)

Lemma rayE (a : real) : (fun z : real => Rlt z a) = `]-oo, a[%classic :> set real.
Proof. by apply/seteqP; split=> z; rewrite /= in_itv /=; case: (@RltP z a). Qed.

Lemma event_is_borel (A : set real) : event (T := R) A -> measure.measurable A.
Proof.
  elim=> {A} [_ [a] | | A _ | A _ mA].
  - by rewrite rayE; exact: measurable_itv.
  - exact: measurableT.
  - exact: measurableC.
  - by rewrite existsE; exact: bigcupT_measurable.
Qed.

Lemma length_from_0 (a : real) side : 0 <= a ->
  lebesgue_measure ([set` Interval (BLeft 0) (BSide side a)] : set real) = a%:E.
Proof.
  move=> positive; rewrite lebesgue_measure_itv hlength_itv /= lte_fin.
  by case: ltgtP positive => // [_ _ | <-]; rewrite ?oppr0 ?adde0.
Qed.

(* The statement of `unit_interval_exists` in Premises.v, which is not loaded here. *)
Theorem unit_interval_has_a_model : exists D : Law R,
  measurable D /\ (forall z, draws D z <-> (0 <= z <= 1)%Coq) /\
  forall a, (0 <= a <= 1)%Coq -> P D (fun z => (z < a)%Coq) = a.
Proof.
  have [D [support mD mean]] := measure_gives_law [the measure _ _ of @lebesgue_measure real] _
    (measurable_itv `[0, 1]) (length_from_0 1 false ler01) (H := sigma_number) event_is_borel.
  exists D; split=> //; split=> [z | a [/RleP low /RleP high]].
  - by rewrite support /= in_itv /=; split=> [/andP[/RleP ? /RleP ?] | [/RleP -> /RleP ->]].
  - apply: (@EFin_inj real); rewrite rayE (chance_is_measure _ _ _ mean); try exact: measurable_itv.
    rewrite -(length_from_0 a true low); congr (lebesgue_measure _).
    apply/seteqP; split=> z; rewrite /= !in_itv /=; first by move=> [-> /andP[-> _]].
    by move=> /andP[-> less]; rewrite less (le_trans (ltW less)).
Qed.
