(* What needs countable additivity: Fubini's theorem, and strict inequalities between means. *)
From Halfspaces Require Export Measurable Means.
From Halfspaces Require Import MeasurableLaws.

(* Both laws come from probability measures, for which MonotoneClass.v swaps the means. Clamping f changes
   it only where nothing is drawn. *)
Theorem fubini {T U} `{Bounds T} `{Bounds U} `{Measured T} `{Measured U}
    (A : Law T) (B : Law U) (f : T -> U -> R) :
  tame A -> measurable A -> tame B -> measurable B -> tame f -> measurable f ->
  E A (fun a => E B (fun b => f a b)) = E B (fun b => E A (fun a => f a b)).
Proof.
  intros tame_A [W ? M X ? HX in_A same_A]%measurable_distribution
         tame_B [V ? N Y ? HY in_B same_B]%measurable_distribution tame_f Hf.
  destruct (tame_bounded_pair tame_A tame_B tame_f) as [c f_le].
  pose (g p := clamp c (f (X (fst p)) (Y (snd p)))).
  transitivity (E M (fun w => E N (fun v => g (w, v)))); [|rewrite (swap_means M N (Rabs c)); trivial].
  - rewrite same_A by (exists c; auto using E_abs_le).
    apply E_ext; [exists c; auto using E_abs_le|]. intros w ?. rewrite same_B by (exists c; auto).
    apply E_ext; [exists c; auto|]. intros v ?. symmetry. apply clamp_within. auto.
  - symmetry. rewrite same_B by (exists c; auto using E_abs_le).
    apply E_ext; [exists c; auto using E_abs_le|]. intros v ?. rewrite same_A by (exists c; auto).
    apply E_ext; [exists c; auto|]. intros w ?. symmetry. apply clamp_within. auto.
  - apply random_clamp, (random_apply (fun p => f (X (fst p)))); [apply random_call|];
      auto with random.
  - apply clamp_at_most.
Qed.

(* The events 0 < X < 2^-n shrink to nothing, so X is at least some 2^-n with a positive chance. *)
Lemma mean_positive {W} `{Sigma W} (M : Law W) X :
  countably_additive M -> random X -> bounded M X -> (forall w, draws M w -> 0 < X w) -> 0 < E M X.
Proof.
  intros additive HX BX positive. pose (tiny n w := 0 < X w < 1 / 2 ^ n).
  assert (step : forall n, 0 < 1 / 2 ^ n) by (intro; apply Rdiv_lt_0_compat, pow_lt; lra).
  assert (rare : Un_cv (fun n => P M (tiny n)) 0).
  { apply additive; unfold tiny.
    - auto with random.
    - intros n w. specialize (step n). unfold Rdiv in *. cbn. rewrite Rinv_mult. lra.
    - intros w always. destruct (cv_pow_half 1 (X w)) as [n small]; [apply (always 0%nat)|].
      specialize (small n (le_n n)). specialize (always n). unfold R_dist in small. split_Rabs; lra. }
  destruct (rare 1 Rlt_0_1) as [n small]. specialize (small n (le_n n)). specialize (step n).
  apply (Rlt_le_trans _ (E M (fun w => 1 / 2 ^ n + - (1 / 2 ^ n) * indicator (tiny n w)))).
  - rewrite E_affine_indicator. unfold R_dist in small. split_Rabs; nra.
  - apply E_le; trivial.
    + unfold bounded.
      eauto using bounded_plus, bounded_mult, bounded_const, at_most_bounded, at_most_indicator.
    + intros w ?%positive. unfold indicator.
      destruct (classic (tiny n w)); [rewrite If_true | rewrite If_false]; unfold tiny in *; lra.
Qed.

Lemma average_lt {T} `{Measured T} {D : Law T} {r s f g} : measurable D -> measurable f -> measurable g ->
  mean_of D r f -> mean_of D s g -> (forall x, draws D x -> f x < g x) -> r < s.
Proof.
  intros [W ? M X ? HX in_D same]%measurable_distribution Hf Hg mean_f mean_g below.
  destruct (mean_plus mean_g (mean_left (-1) mean_f)) as [bound gap]. rewrite (same _ bound) in gap.
  enough (0 < s + -1 * r) by lra. rewrite gap. apply mean_positive; trivial.
  - pose proof (random_call f X Hf HX). pose proof (random_call g X Hg HX). auto with random.
  - destruct bound as [c ?]. exists c. auto.
  - intros w ?%in_D%below. lra.
Qed.

Lemma measurable_sample {T} `{Sigma T} {D : Law T} {m S} :
  measurable D -> draws (sample D m) S -> measurable S.
Proof.
  intro HD. apply measurable_draws. intros W ?.
  apply (random_sample (fun _ => D) (fun _ => m)); auto with random.
Qed.
