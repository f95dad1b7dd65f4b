(* Bounds on constants such as ln 2, by interval arithmetic on integers that count units of 2^-bits.
   Each function is reduced, by halving, to an argument at which it is almost linear. So no series is
   needed, and values such as exp 0 and ln 1 come out exactly. *)
From Halfspaces Require Import Numbers NearZero.

Lemma power_whole x n : power x (IZR n) = powerRZ x n.
Proof.
  unfold power. destruct (classic (0 < x)); [now rewrite If_true, powerRZ_Rpower |].
  rewrite If_false, If_true by (trivial; now exists n).
  rewrite <- (tech_up _ (n + 1)) by (rewrite plus_IZR; lra). f_equal. lia.
Qed.

Lemma power_of_zero y : 0 < y -> power 0 y = 0.
Proof.
  intro positive.
  destruct (classic (whole y)) as [[n ->] |]; [| unfold power; rewrite !If_false; trivial; lra].
  rewrite power_whole. apply lt_IZR in positive. destruct n; try easy. apply pow_i, Pos2Nat.is_pos.
Qed.

Lemma quotient_bounds p q : (0 < q)%Z -> IZR (p / q) * IZR q <= IZR p <= IZR (- (- p / q)) * IZR q.
Proof.
  intro positive. rewrite <- !mult_IZR.
  pose proof (Z.mul_div_le p q positive). pose proof (Z.mul_div_le (- p) q positive).
  split; apply IZR_le; lia.
Qed.

Variant interval := Between (low high : Z) | Anything.

Section Arithmetic.
Variables (bits : positive) (halvings : nat).
Let one := Z.shiftl 1 (Zpos bits).

(* Each operation below comes with a lemma that its interval holds the true value. *)
Definition within (x : R) (a : interval) : Prop :=
  match a with Between l h => IZR l <= x * IZR one <= IZR h | Anything => True end.

Lemma one_positive : (0 < one)%Z.
Proof. unfold one. rewrite Z.shiftl_1_l. now apply Z.pow_pos_nonneg. Qed.
Let scale_positive : 0 < IZR one := IZR_lt _ _ one_positive.

Definition integer n := Between (n * one) (n * one).
Lemma integer_ok n : within (IZR n) (integer n).
Proof. cbn [within integer]. rewrite mult_IZR. lra. Qed.

Definition fraction p q := if (0 <? q)%Z then Between (p * one / q) (- (- (p * one) / q)) else Anything.
Lemma fraction_ok p q : within (IZR p / IZR q) (fraction p q).
Proof.
  unfold fraction. destruct (Z.ltb_spec 0 q) as [positive |]; [cbn [within] | easy].
  pose proof (quotient_bounds (p * one) q positive) as bounds. apply IZR_lt in positive.
  replace (IZR (p * one)) with (IZR p / IZR q * IZR one * IZR q) in bounds by (rewrite mult_IZR; field; lra).
  split; apply (Rmult_le_reg_r (IZR q)); tauto.
Qed.

Definition plus a b :=
  match a, b with Between l h, Between l' h' => Between (l + l') (h + h') | _, _ => Anything end.
Lemma plus_ok x y a b : within x a -> within y b -> within (x + y) (plus a b).
Proof. destruct a, b; cbn [within plus]; trivial. rewrite !plus_IZR. lra. Qed.

Definition opposite a := match a with Between l h => Between (- h) (- l) | Anything => Anything end.
Lemma opposite_ok x a : within x a -> within (- x) (opposite a).
Proof. destruct a; cbn [within opposite]; trivial. rewrite !opp_IZR. lra. Qed.

Definition absolute a :=
  match a with Between l h => Between (Z.max 0 (Z.max l (- h))) (Z.max (- l) h) | Anything => Anything end.
Lemma absolute_ok x a : within x a -> within (Rabs x) (absolute a).
Proof.
  destruct a as [l h |]; cbn [within absolute]; trivial. intro bounds. split.
  - repeat apply Z.max_case; rewrite ?opp_IZR; split_Rabs; nra.
  - destruct (Z.max_spec (- l) h) as [[order%IZR_lt ->] | [order%IZR_le ->]].
    all: rewrite opp_IZR in *; split_Rabs; nra.
Qed.

(* The number of binary digits before the point. *)
Definition size a := match a with Between l h => (Z.log2 (Z.max (- l) h) - Zpos bits)%Z | Anything => 0%Z end.

(* It gives up on huge numbers, since squaring them again and again would fill the memory. *)
Definition times a b :=
  match a, b, (size a + size b <? 4000)%Z with
  | Between l h, Between l' h', true =>
      let '(p, q, r, s) := (l * l', l * h', h * l', h * h')%Z in
      Between (Z.shiftr (Z.min (Z.min p q) (Z.min r s)) (Zpos bits))
              (- Z.shiftr (- Z.max (Z.max p q) (Z.max r s)) (Zpos bits))
  | _, _, _ => Anything
  end.
Lemma times_ok x y a b : within x a -> within y b -> within (x * y) (times a b).
Proof.
  destruct a as [l h |], b as [l' h' |]; try easy. unfold times. destruct (_ <? _)%Z; [| easy].
  cbn [within]. intros Hx Hy.
  rewrite !Z.shiftr_div_pow2, <- Z.shiftl_1_l by easy. fold one.
  set (least := Z.min _ _). set (most := Z.max _ _).
  assert (linear : forall p q t c, p <= t <= q -> IZR least <= p * c <= IZR most ->
    IZR least <= q * c <= IZR most -> IZR least <= t * c <= IZR most).
  { intros p q t c. destruct (Rle_dec 0 c); nra. }
  assert (IZR least <= x * IZR one * (y * IZR one) <= IZR most).
  { apply (linear _ _ _ _ Hx); rewrite Rmult_comm; apply (linear _ _ _ _ Hy).
    all: rewrite Rmult_comm, <- mult_IZR; split; apply IZR_le; lia. }
  destruct (quotient_bounds least one one_positive), (quotient_bounds most one one_positive).
  split; apply (Rmult_le_reg_r (IZR one)); lra.
Qed.

Definition is_positive a := match a with Between l _ => (0 <? l)%Z | Anything => false end.
Lemma is_positive_ok x a : within x a -> is_positive a = true -> 0 < x.
Proof. destruct a; [cbn [within is_positive] | easy]. intros bounds positive%Z.ltb_lt%IZR_lt. nra. Qed.

(* From the low end of a to the high end of b. *)
Definition span a b := match a, b with Between l _, Between _ h => Between l h | _, _ => Anything end.
Lemma span_ok x y z a b : within x a -> within z b -> x <= y <= z -> within y (span a b).
Proof. destruct a, b; cbn [within span]; trivial. nra. Qed.

Definition inverse a :=
  let at_end n := fraction (Z.sgn n * one) (Z.abs n) in
  match a with
  | Between l h => if (0 <? l * h)%Z then span (at_end h) (at_end l) else Anything
  | Anything => Anything
  end.
Lemma inverse_ok x a : within x a -> within (/ x) (inverse a).
Proof.
  destruct a as [l h |]; [unfold inverse | easy]. intro bounds. cbn [within] in bounds.
  destruct (Z.ltb_spec 0 (l * h)) as [same_sign%Z.lt_0_mul |]; [| easy].
  eapply span_ok; try apply fraction_ok. rewrite !mult_IZR.
  assert (flip : forall p q y, 0 < p -> p <= y * IZR one <= q -> IZR one / q <= / y <= IZR one / p).
  { intros p q y positive between. replace (/ y) with (IZR one / (y * IZR one)) by (field; nra).
    split; apply Rmult_le_compat_l, Rinv_le_contravar; lra. }
  destruct same_sign as [[Hl Hh] | [Hl Hh]].
  - rewrite !Z.sgn_pos, !Z.abs_eq by lia. apply IZR_lt in Hl, Hh. destruct (flip (IZR l) (IZR h) x); lra.
  - rewrite !Z.sgn_neg, !Z.abs_neq, !opp_IZR by lia. apply IZR_lt in Hl, Hh.
    destruct (flip (- IZR h) (- IZR l) (- x)); rewrite ?Rinv_opp in *; lra.
Qed.

Definition root a :=
  match a with Between l h => Between (Z.sqrt (l * one)) (Z.sqrt_up (h * one)) | Anything => Anything end.
Lemma root_ok x a : within x a -> within (sqrt x) (root a).
Proof.
  destruct a as [l h |]; cbn [within root]; trivial. intro bounds.
  replace (sqrt x * IZR one) with (sqrt (x * IZR one * IZR one))
    by (rewrite Rmult_assoc, Rmult_comm, sqrt_mult_alt, sqrt_square; nra).
  split.
  - destruct (Z.lt_ge_cases (l * one) 0) as [| [below%IZR_le _]%Z.sqrt_spec].
    + rewrite Z.sqrt_neg by easy. apply sqrt_pos.
    + rewrite <- (sqrt_square (IZR (Z.sqrt _))) by apply IZR_le, Z.sqrt_nonneg.
      apply sqrt_le_1_alt. rewrite !mult_IZR in below. nra.
  - rewrite <- (sqrt_square (IZR (Z.sqrt_up _))) by apply IZR_le, Z.sqrt_up_nonneg. apply sqrt_le_1_alt.
    destruct (Z.le_gt_cases (h * one) 0) as [above%IZR_le | [_ above%IZR_le]%Z.sqrt_up_spec].
    all: rewrite !mult_IZR in above; nra.
Qed.

Local Hint Resolve integer_ok fraction_ok plus_ok opposite_ok absolute_ok times_ok inverse_ok root_ok : ok.
Local Hint Opaque within integer fraction plus opposite absolute times inverse root : ok.
Local Infix "+'" := plus (at level 50, left associativity).
Local Infix "*'" := times (at level 40, left associativity).

Definition around a error := span (a +' opposite error) (a +' error).
Lemma around_ok x y e a error :
  Rabs (y - x) <= e -> within x a -> within e error -> within y (around a error).
Proof. intros. apply (span_ok (x + - e) y (x + e)); auto with ok. split_Rabs; lra. Qed.

(* A large argument is halved more often. *)
Definition halvings_for a := (halvings + Z.to_nat (size a))%nat.

(* The interval of 1/2 is passed along, to be computed just once. *)
Fixpoint exp_by half n a :=
  match n with
  | S n => let b := exp_by half n (half *' a) in b *' b
  | O => let b := integer 1 +' opposite a in
         if is_positive b then span (integer 1 +' a) (inverse b) else Anything
  end.
Definition exponential a := exp_by (fraction 1 2) (halvings_for a) a.
Lemma exponential_ok x a : within x a -> within (exp x) (exponential a).
Proof.
  unfold exponential. generalize (halvings_for a) as n. intro n. revert x a.
  induction n; intros x a Hx; cbn [exp_by].
  - destruct is_positive eqn:positive; [| easy]. apply (is_positive_ok (1 + - x)) in positive; auto with ok.
    apply (span_ok (1 + x) _ (/ (1 + - x))); auto with ok. split; [apply exp_ineq1_le |].
    rewrite <- (Rinv_inv (exp x)), <- exp_Ropp. now apply Rinv_le_contravar, exp_ineq1_le.
  - replace x with (1 / 2 * x + 1 / 2 * x) by lra. rewrite exp_plus. auto with ok.
Qed.

Fixpoint ln_by n a :=
  match n with
  | S n => let b := ln_by n (root a) in b +' b
  | O => span (integer 1 +' opposite (inverse a)) (a +' integer (-1))
  end.
Definition logarithm a := if is_positive a then ln_by halvings a else Anything.
Lemma logarithm_ok x a : within x a -> within (ln x) (logarithm a).
Proof.
  intro Hx. unfold logarithm. destruct is_positive eqn:positive; [| easy].
  apply (is_positive_ok x a Hx) in positive. revert x a Hx positive. induction halvings; intros; cbn [ln_by].
  - apply (span_ok (1 + - / x) _ (x + -1)); auto with ok.
    generalize (exp_ineq1_le (ln x)), (exp_ineq1_le (- ln x)). rewrite exp_Ropp, exp_ln; lra.
  - pose proof (sqrt_lt_R0 x positive). rewrite <- (sqrt_sqrt x), ln_mult by lra. auto with ok.
Qed.

Fixpoint cos_sin_by half n a :=
  match n with
  | S n => let (c, s) := cos_sin_by half n (half *' a) in
           (integer 1 +' opposite ((s +' s) *' s), (s +' s) *' c)
  | O => (around (integer 1) (a *' a), around a (a *' a *' absolute a))
  end.
Definition cos_sin a := cos_sin_by (fraction 1 2) (halvings_for a) a.
Lemma cos_sin_ok x a : within x a -> within (cos x) (fst (cos_sin a)) /\ within (sin x) (snd (cos_sin a)).
Proof.
  unfold cos_sin. generalize (halvings_for a) as n. intro n. revert x a.
  induction n; intros x a Hx; cbn [cos_sin_by].
  - split; [apply (around_ok _ _ _ _ _ (cos_near_0 x)) | apply (around_ok _ _ _ _ _ (sin_near_0 x))].
    all: auto with ok.
  - destruct (IHn (1 / 2 * x) (fraction 1 2 *' a)); auto with ok. destruct cos_sin_by; cbn [fst snd] in *.
    replace x with (2 * (1 / 2 * x)) by lra. rewrite cos_2a_sin, sin_2a, double.
    unfold Rminus. split; auto 6 with ok.
Qed.

Fixpoint atan_by n a :=
  match n with
  | S n => let b := atan_by n (a *' inverse (integer 1 +' root (integer 1 +' a *' a))) in b +' b
  | O => around a (a *' a *' absolute a)
  end.
Lemma atan_ok n : forall x a, within x a -> within (atan x) (atan_by n a).
Proof.
  induction n; intros x a Hx; cbn [atan_by].
  - apply (around_ok _ _ _ _ _ (atan_near_0 x)); auto with ok.
  - rewrite atan_halved, double. apply plus_ok; apply IHn; auto 8 with ok.
Qed.

Fixpoint repeated a n :=
  match n with
  | xH => a
  | xO n => let b := repeated a n in b *' b
  | xI n => let b := repeated a n in a *' (b *' b)
  end.
Lemma repeated_ok x a n : within x a -> within (x ^ Pos.to_nat n) (repeated a n).
Proof.
  intro Hx.
  induction n; cbn [repeated]; [rewrite Pos2Nat.inj_xI | rewrite Pos2Nat.inj_xO | now rewrite pow_1].
  all: cbn [pow Nat.mul]; rewrite Nat.add_0_r, pow_add; auto with ok.
Qed.

Definition whole_power a n :=
  match n with Z0 => integer 1 | Zpos n => repeated a n | Zneg n => repeated (inverse a) n end.
Lemma whole_power_ok x a n : within x a -> within (powerRZ x n) (whole_power a n).
Proof. destruct n; cbn [powerRZ whole_power]; rewrite <- ?pow_inv; auto using repeated_ok with ok. Qed.

Definition as_integer a :=
  match a with
  | Between l h => if ((l =? h) && (l / one * one =? l))%Z%bool then Some (l / one)%Z else None
  | Anything => None
  end.
Lemma as_integer_ok x a n : within x a -> as_integer a = Some n -> x = IZR n.
Proof.
  destruct a as [l h |]; [cbn [within as_integer] | easy].
  destruct (Z.eqb_spec l h) as [<- |], (Z.eqb_spec (l / one * one) l) as [exact%(f_equal IZR) |]; try easy.
  intros bounds [= <-]. rewrite mult_IZR in exact. nra.
Qed.

(* The first two cases keep powers such as 2^100 and 4^(1/2) exact. *)
Definition raised a b :=
  match as_integer b, as_integer (b +' b), is_positive a with
  | Some n, _, _ => whole_power a n
  | _, Some n, true => whole_power (root a) n
  | _, _, true => exponential (b *' logarithm a)
  | _, _, false => match as_integer a, is_positive b with Some Z0, true => integer 0 | _, _ => Anything end
  end.
Lemma raised_ok x y a b : within x a -> within y b -> within (power x y) (raised a b).
Proof.
  intros Hx Hy. unfold raised. destruct (as_integer b) eqn:whole.
  { rewrite (as_integer_ok y _ _ Hy whole), power_whole. now apply whole_power_ok. }
  destruct (is_positive a) eqn:positive; cycle 1.
  { destruct (as_integer (b +' b)), (as_integer a) as [[] |] eqn:zero, (is_positive b) eqn:exponent; try easy.
    all: rewrite (as_integer_ok x _ _ Hx zero), power_of_zero by eauto using is_positive_ok.
    all: apply integer_ok. }
  apply (is_positive_ok x a Hx) in positive. unfold power. rewrite If_true by easy.
  destruct (as_integer (b +' b)) as [n |] eqn:twice.
  - apply (as_integer_ok (y + y)) in twice; auto with ok.
    replace (exp _) with (powerRZ (sqrt x) n); auto using whole_power_ok with ok.
    rewrite powerRZ_Rpower, <- Rpower_sqrt, Rpower_mult by auto using sqrt_lt_R0.
    unfold Rpower. do 2 f_equal. lra.
  - auto using exponential_ok, logarithm_ok with ok.
Qed.

(* None if the intervals overlap, so that more bits may help. *)
Definition at_most a b :=
  match a, b with
  | Between l h, Between l' h' => if (h <=? l')%Z then Some true else if (h' <? l)%Z then Some false else None
  | _, _ => None
  end.
Lemma at_most_ok x y a b : within x a -> within y b -> at_most a b = Some true -> x <= y.
Proof.
  destruct a as [l h |], b as [l' h' |]; try easy. cbn [within at_most].
  destruct (Z.leb_spec h l') as [order%IZR_le |]; [nra | now destruct (_ <? _)%Z].
Qed.
End Arithmetic.

(* PI is common, so its digits are checked once. The casts leave the computation to Qed. *)
Lemma pi_digits :
  3141592653589793238462643383279 / 1000000000000000000000000000000 <= PI <=
  3141592653589793238462643383280 / 1000000000000000000000000000000.
Proof.
  replace PI with (4 * atan 1) by (rewrite atan_1; lra).
  pose proof (times_ok 168 _ _ _ _ (integer_ok _ 4) (atan_ok _ 54 _ _ (integer_ok _ 1))) as pi_ok.
  split.
  - apply (at_most_ok _ _ _ _ _ (fraction_ok _ _ _) pi_ok). vm_cast_no_check (eq_refl (Some true)).
  - apply (at_most_ok _ _ _ _ _ pi_ok (fraction_ok _ _ _)). vm_cast_no_check (eq_refl (Some true)).
Qed.

(* Proves `within bits x ?a`, and so finds the expression for a. *)
Ltac follow bits halvings :=
  lazymatch goal with |- within _ ?x ?a =>
    lazymatch x with
    | IZR _ => simple apply integer_ok
    | IZR _ / IZR _ => simple apply fraction_ok
    | PI => refine (span_ok bits _ _ _ _ _ (fraction_ok _ _ _) (fraction_ok _ _ _) pi_digits)
    | _ + _ => simple eapply plus_ok
    | _ * _ => simple eapply times_ok
    | / _ => simple eapply inverse_ok
    | Rabs _ => simple eapply absolute_ok
    | sqrt _ => simple eapply root_ok
    | exp _ => simple eapply (exponential_ok bits halvings)
    | ln _ => simple eapply (logarithm_ok bits halvings)
    | power _ _ => simple eapply (raised_ok bits halvings)
    | cos _ => eapply proj1, (cos_sin_ok bits halvings)
    | sin _ => eapply proj2, (cos_sin_ok bits halvings)
    | atan _ => simple eapply (atan_ok bits halvings)
    | _ => is_const x; let body := eval cbv delta [x] in x in change (within bits body a)
    end; follow bits halvings
  end.

Ltac enclose_with bits halvings :=
  eapply (at_most_ok bits); [follow bits halvings .. |]; vm_compute;
  lazymatch goal with
  | |- Some false = _ => fail 1 "The bound is false"
  | _ => reflexivity
  end.

(* Proves x <= y. The first tries have about 9, 16 and 36 digits. The others are for huge and tiny parts. *)
Ltac enclose :=
  first [ enclose_with 64%positive 32%nat | enclose_with 112%positive 56%nat
        | enclose_with 240%positive 120%nat | enclose_with 600%positive 56%nat
        | enclose_with 1700%positive 56%nat | fail 1 "Cannot decide the bound" ].
