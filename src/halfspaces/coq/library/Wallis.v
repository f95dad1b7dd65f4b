(* Wallis's integrals, from which both Gamma(1/2) and the Gaussian integral get their sqrt PI.
   The calculus is that of Coq's standard library, so that loading this file costs next to nothing. *)
From Halfspaces Require Export Numbers.

(* Proves `derivable_pt_lim f x slope` by the rules of calculus, and leaves an equation for the slope. *)
Ltac derivative_rule :=
  lazymatch goal with
  | |- derivable_pt_lim (fun _ => ?c) _ _ => apply (derivable_pt_lim_const c)
  | |- derivable_pt_lim (fun x => x) _ _ => apply derivable_pt_lim_id
  | |- derivable_pt_lim (fun x => @?f x + @?g x) _ _ => apply (derivable_pt_lim_plus f g); derivative_rule
  | |- derivable_pt_lim (fun x => @?f x * @?g x) _ _ => apply (derivable_pt_lim_mult f g); derivative_rule
  | |- derivable_pt_lim (fun x => - @?f x) _ _ => apply (derivable_pt_lim_opp f); derivative_rule
  | |- derivable_pt_lim (fun x => @?f x ^ ?n) _ _ =>
      apply (derivable_pt_lim_comp f (fun y => y ^ n)); [derivative_rule | apply derivable_pt_lim_pow]
  | |- derivable_pt_lim (fun x => ?g (@?f x)) _ _ => apply (derivable_pt_lim_comp f g); derivative_rule
  | |- _ =>
      solve [eauto using derivable_pt_lim_sin, derivable_pt_lim_cos, derivable_pt_lim_exp,
        derivable_pt_lim_atan]
  end.
Ltac differentiate := eapply (eq_ind _ (derivable_pt_lim _ _)); [derivative_rule | cbv beta].

Lemma compare_slopes f g f' g' a b : a <= b ->
  (forall x, derivable_pt_lim f x (f' x)) -> (forall x, derivable_pt_lim g x (g' x)) ->
  (forall x, a < x < b -> f' x <= g' x) -> f b - f a <= g b - g a.
Proof.
  intros [less | <-] Hf Hg slopes; [| lra].
  destruct (MVT_cor2 (fun x => g x - f x) (fun x => g' x - f' x) a b less) as [c [mean between]].
  - intros x _. now apply derivable_pt_lim_minus.
  - specialize (slopes c between). nra.
Qed.

Lemma large_multiple e c : 0 < e -> exists n, c < INR n * e.
Proof.
  intros He. destruct (archimed (c / e)) as [large _]. exists (Z.to_nat (up (c / e))).
  assert (IZR (up (c / e)) <= INR (Z.to_nat (up (c / e)))) by (rewrite INR_IZR_INZ; apply IZR_le; lia).
  assert (c / e * e = c) by (field; lra). nra.
Qed.

Lemma constant_converges c : Un_cv (fun _ => c) c.
Proof. intros e He. exists O. intros n _. now rewrite R_dist_eq. Qed.

Lemma ratio_converges c : 0 < c -> Un_cv (fun n => INR n / (INR n + c)) 1.
Proof.
  intros Hc e He. destruct (large_multiple e c He) as [N large].
  exists N. intros n later%le_INR. pose proof (pos_INR N). unfold R_dist.
  replace (INR n / (INR n + c) - 1) with (- (c / (INR n + c))) by (field; lra).
  rewrite Rabs_Ropp, Rabs_pos_eq by (left; apply Rdiv_lt_0_compat; lra).
  apply (Rmult_lt_reg_r (INR n + c)); [lra |]. field_simplify; nra.
Qed.

Lemma below_in_the_limit a b : (forall n, INR n * a <= (INR n + 1) * b) -> a <= b.
Proof.
  intros below. apply Rnot_lt_le. intros above.
  destruct (large_multiple (a - b) b) as [n large]; [lra |]. specialize (below n). lra.
Qed.

Lemma by_twos (A : nat -> Prop) : A 0%nat -> A 1%nat -> (forall n, A n -> A (S (S n))) -> forall n, A n.
Proof. intros zero one step n. enough (A n /\ A (S n)) by tauto. induction n; intuition. Qed.

(* The integral of cos^n from 0 to x, as integration by parts gives it. *)
Fixpoint cosine_area (n : nat) (x : R) : R :=
  match n with
  | O => x
  | S O => sin x
  | S (S m) => / (INR m + 2) * (cos x ^ S m * sin x + (INR m + 1) * cosine_area m x)
  end.

Lemma cosine_area_slope n x : derivable_pt_lim (cosine_area n) x (cos x ^ n).
Proof.
  revert x. induction n as [| | n IH] using by_twos; intros x.
  - apply derivable_pt_lim_id.
  - rewrite pow_1. apply derivable_pt_lim_sin.
  - cbn [cosine_area]. differentiate.
    pose proof (pos_INR n). pose proof (sin2 x) as circle. unfold Rsqr in circle.
    rewrite S_INR. cbn [pow pred]. field [circle]. lra.
Qed.

Lemma cosine_area_0 n : cosine_area n 0 = 0.
Proof.
  induction n as [| | n IH] using by_twos; cbn [cosine_area].
  - reflexivity.
  - apply sin_0.
  - rewrite IH, sin_0. ring.
Qed.

Definition wallis (n : nat) : R := cosine_area n (PI / 2).

Lemma cosine_area_below_wallis n x : 0 <= x <= PI / 2 -> cosine_area n x <= wallis n.
Proof.
  intros Hx. enough (0 - 0 <= wallis n - cosine_area n x) by lra.
  apply (compare_slopes (fun _ => 0) (cosine_area n) (fun _ => 0) (fun x => cos x ^ n)).
  - lra.
  - apply derivable_pt_lim_const.
  - apply cosine_area_slope.
  - intros y Hy. apply pow_le, cos_ge_0; lra.
Qed.

Lemma wallis_nonnegative n : 0 <= wallis n.
Proof. rewrite <- (cosine_area_0 n). apply cosine_area_below_wallis. pose proof PI_RGT_0. lra. Qed.

Lemma wallis_decreases n : wallis (S n) <= wallis n.
Proof.
  enough (wallis (S n) - cosine_area (S n) 0 <= wallis n - cosine_area n 0) as H
    by (rewrite !cosine_area_0 in H; lra).
  pose proof PI_RGT_0. eapply compare_slopes; [lra | apply cosine_area_slope .. |].
  intros x Hx. assert (0 <= cos x ^ n) by (apply pow_le, cos_ge_0; lra).
  pose proof (COS_bound x). simpl. nra.
Qed.

Lemma wallis_step n : wallis (S (S n)) = (INR n + 1) / (INR n + 2) * wallis n.
Proof. unfold wallis. cbn [cosine_area pow]. rewrite cos_PI2. unfold Rdiv. ring. Qed.

Lemma wallis_product n : (INR n + 1) * (wallis n * wallis (S n)) = PI / 2.
Proof.
  induction n as [| n IH].
  - unfold wallis. simpl. rewrite sin_PI2. ring.
  - rewrite wallis_step, S_INR, <- IH. pose proof (pos_INR n). field. lra.
Qed.

Theorem wallis_bounds n : INR n * wallis n ^ 2 <= PI / 2 <= (INR n + 1) * wallis n ^ 2.
Proof.
  split.
  - destruct n as [| n]; [pose proof PI_RGT_0; simpl; lra |].
    rewrite <- (wallis_product n), S_INR. apply Rmult_le_compat_l; [pose proof (pos_INR n); lra |].
    pose proof (wallis_decreases n). pose proof (wallis_nonnegative (S n)). nra.
  - rewrite <- (wallis_product n). apply Rmult_le_compat_l; [pose proof (pos_INR n); lra |].
    pose proof (wallis_decreases n). pose proof (wallis_nonnegative n). nra.
Qed.
