(* Euler's limit for the gamma function exists, and has the usual recurrence and first values. *)
From Halfspaces Require Export Numbers.
From Halfspaces Require Import Wallis.

Definition euler_ratio (a : R) (n : nat) : R := INR (fact n) / prod_f_R0 (fun k => a + INR k) n.
Definition euler_term (a : R) (n : nat) : R := INR n ** a * euler_ratio a n.

Lemma euler_ratio_0 a : euler_ratio a 0 = / a.
Proof. unfold euler_ratio, Rdiv. simpl. rewrite Rplus_0_r. ring. Qed.

Lemma euler_ratio_step a n : euler_ratio a (S n) = (INR n + 1) / (a + (INR n + 1)) * euler_ratio a n.
Proof.
  unfold euler_ratio, Rdiv. cbn [prod_f_R0]. rewrite fact_simpl, mult_INR, Rinv_mult, S_INR. ring.
Qed.

Lemma euler_ratio_positive a n : 0 < a -> 0 < euler_ratio a n.
Proof.
  intros Ha. induction n as [| n IH].
  - rewrite euler_ratio_0. now apply Rinv_0_lt_compat.
  - rewrite euler_ratio_step. pose proof (pos_INR n).
    apply Rmult_lt_0_compat; [apply Rdiv_lt_0_compat |]; lra.
Qed.

Lemma power_positive a b : 0 < a -> a ** b = Rpower a b.
Proof. apply If_true. Qed.

Lemma power_of_0 b : b <> 0 -> 0 ** b = 0.
Proof.
  intros Hb. unfold power. rewrite If_false by lra.
  destruct (classic (whole b)) as [[z ->] | broken]; [| now apply If_false].
  rewrite If_true by now exists z.
  rewrite <- (tech_up (IZR z) (z + 1)), Z.add_simpl_r by (rewrite plus_IZR; lra).
  destruct z; simpl; rewrite ?pow_i by lia; [lra | reflexivity | apply Rinv_0].
Qed.

(* Both bounds on Euler's terms come from this form of exp t >= 1 + t. *)
Lemma power_tangent a x y : 0 < a -> 0 < x -> 0 < y -> Rpower x a * (1 + a * (1 - x / y)) <= Rpower y a.
Proof.
  intros Ha Hx Hy. unfold Rpower.
  replace (a * ln y) with (a * ln x + a * (ln y - ln x)) by ring.
  rewrite exp_plus. apply Rmult_le_compat_l; [left; apply exp_pos |].
  pose proof (exp_ineq1_le (a * (ln y - ln x))). pose proof (exp_ineq1_le (ln x + - ln y)) as tangent.
  rewrite exp_plus, exp_Ropp, !exp_ln in tangent by assumption. unfold Rdiv. nra.
Qed.

Section Convergence.
  Variable a : R.
  Hypothesis a_positive : 0 < a.

  Lemma euler_term_positive n : 0 < euler_term a (S n).
  Proof.
    unfold euler_term. rewrite power_positive by apply lt_0_INR, Nat.lt_0_succ.
    apply Rmult_lt_0_compat; [apply exp_pos | now apply euler_ratio_positive].
  Qed.

  Lemma euler_term_0 : euler_term a 0 = 0.
  Proof. unfold euler_term. simpl. rewrite power_of_0; lra. Qed.

  Lemma euler_term_increases : Un_growing (euler_term a).
  Proof.
    intros n. destruct (Nat.eq_0_gt_0_cases n) as [-> | Hn%lt_0_INR].
    - rewrite euler_term_0. left. apply euler_term_positive.
    - unfold euler_term. rewrite S_INR, !power_positive by lra.
      eapply Rle_trans; [| apply Rmult_le_compat_r, (power_tangent a (INR n)); try lra].
      + right. rewrite euler_ratio_step. field. lra.
      + left. now apply euler_ratio_positive.
  Qed.

  (* With a + n + 1 in the place of n, the terms decrease. *)
  Lemma euler_term_shifted n : Rpower (a + (INR n + 1)) a * euler_ratio a n <= Rpower (a + 1) a / a.
  Proof.
    induction n as [| n IH].
    - rewrite euler_ratio_0. simpl. rewrite Rplus_0_l. apply Rle_refl.
    - eapply Rle_trans; [| exact IH]. pose proof (pos_INR n).
      eapply Rle_trans; [| apply Rmult_le_compat_r, (power_tangent a (a + (INR n + 1 + 1))); try lra].
      + right. rewrite euler_ratio_step, S_INR. field. lra.
      + left. now apply euler_ratio_positive.
  Qed.

  Lemma euler_term_bounded : has_ub (euler_term a).
  Proof.
    exists (Rpower (a + 1) a / a). intros _ [n ->].
    eapply Rle_trans; [apply euler_term_increases |].
    eapply Rle_trans; [| apply (euler_term_shifted (S n))].
    apply Rmult_le_compat_r; [left; now apply euler_ratio_positive |].
    pose proof (lt_0_INR _ (Nat.lt_0_succ n)). rewrite power_positive by assumption. apply Rle_Rpower_l; lra.
  Qed.

  Theorem euler_term_converges : Un_cv (euler_term a) (Gamma a).
  Proof.
    destruct (growing_cv _ euler_term_increases euler_term_bounded) as [l converges].
    replace (Gamma a) with l; [exact converges |].
    rewrite Gamma_is. symmetry. apply (proj2_sig (describe _)).
    split; [exact converges | intros other; now apply UL_sequence].
  Qed.

  Lemma euler_term_below n : euler_term a n <= Gamma a.
  Proof. apply growing_ineq; [apply euler_term_increases | apply euler_term_converges]. Qed.
End Convergence.

Theorem Gamma_positive a : a > 0 -> Gamma a > 0.
Proof. intros Ha. exact (Rlt_le_trans _ _ _ (euler_term_positive a Ha 0) (euler_term_below a Ha 1)). Qed.

Lemma Gamma_as_limit a u l : 0 < a -> (forall n, euler_term a n = u n) -> Un_cv u l -> Gamma a = l.
Proof. intros Ha <-%functional_extensionality. now apply UL_sequence, euler_term_converges. Qed.

Lemma euler_ratio_next a n : 0 < a -> euler_ratio (a + 1) n = a / (INR n + (a + 1)) * euler_ratio a n.
Proof.
  intros Ha. induction n as [| n IH].
  - rewrite !euler_ratio_0. simpl. field. lra.
  - rewrite !euler_ratio_step, IH, S_INR. pose proof (pos_INR n). field. lra.
Qed.

Theorem Gamma_next a : 0 < a -> Gamma (a + 1) = a * Gamma a.
Proof.
  intros Ha. rewrite <- (Rmult_1_r (a * Gamma a)).
  apply (Gamma_as_limit _ (fun n => a * euler_term a n * (INR n / (INR n + (a + 1))))); [lra | |].
  - intros n. destruct (Nat.eq_0_gt_0_cases n) as [-> | Hn%lt_0_INR]; [rewrite !euler_term_0; lra |].
    unfold euler_term. rewrite euler_ratio_next, !power_positive, Rpower_plus, Rpower_1 by assumption.
    field. lra.
  - apply CV_mult; [apply CV_mult | apply ratio_converges; lra].
    + apply constant_converges.
    + now apply euler_term_converges.
Qed.

Lemma euler_ratio_one n : euler_ratio 1 n = / (INR n + 1).
Proof.
  induction n as [| n IH].
  - rewrite euler_ratio_0. simpl. field.
  - rewrite euler_ratio_step, IH, S_INR. pose proof (pos_INR n). field. lra.
Qed.

Theorem Gamma_one : Gamma 1 = 1.
Proof.
  apply (Gamma_as_limit _ (fun n => INR n / (INR n + 1))); [lra | | apply ratio_converges; lra].
  intros n. destruct (Nat.eq_0_gt_0_cases n) as [-> | Hn%lt_0_INR]; [rewrite euler_term_0; simpl; lra |].
  unfold euler_term. now rewrite euler_ratio_one, power_positive, Rpower_1.
Qed.

Lemma euler_ratio_half n : euler_ratio (1 / 2) n = 2 * wallis (S (2 * n)).
Proof.
  induction n as [| n IH].
  - rewrite euler_ratio_0. unfold wallis. simpl. rewrite sin_PI2. field.
  - replace (2 * S n)%nat with (S (S (2 * n))) by lia.
    rewrite euler_ratio_step, IH, wallis_step, S_INR, mult_INR. pose proof (pos_INR n). simpl INR. field. lra.
Qed.

Lemma euler_term_half n :
  euler_term (1 / 2) n ^ 2 <= PI /\ INR n * PI <= (INR n + 1) * euler_term (1 / 2) n ^ 2.
Proof.
  assert (euler_term (1 / 2) n ^ 2 = 4 * INR n * wallis (S (2 * n)) ^ 2) as ->.
  { destruct (Nat.eq_0_gt_0_cases n) as [-> | Hn%lt_0_INR]; [rewrite euler_term_0; simpl; lra |].
    unfold euler_term. rewrite euler_ratio_half, power_positive by assumption.
    replace (1 / 2) with (/ 2) by field. rewrite Rpower_sqrt, Rpow_mult_distr, pow2_sqrt by lra. ring. }
  pose proof (wallis_bounds (S (2 * n))) as bounds. rewrite S_INR, mult_INR in bounds.
  simpl (INR 2) in bounds. pose proof (pos_INR n). split; nra.
Qed.

Theorem Gamma_half : Gamma (1 / 2) = sqrt PI.
Proof.
  assert (half : 0 < 1 / 2) by lra. pose proof (Gamma_positive _ half). pose proof PI_RGT_0.
  symmetry. apply sqrt_lem_1; [lra | lra | apply Rle_antisym].
  - pose proof (euler_term_converges _ half) as converges.
    refine (Rle_cv_lim _ (CV_mult _ _ _ _ converges converges) (constant_converges PI)).
    intros n. pose proof (euler_term_half n). lra.
  - apply below_in_the_limit. intros [| n]; [simpl; nra |].
    eapply Rle_trans; [apply euler_term_half |].
    apply Rmult_le_compat_l; [pose proof (pos_INR (S n)); lra |].
    pose proof (euler_term_positive _ half n). pose proof (euler_term_below _ half (S n)). nra.
Qed.
