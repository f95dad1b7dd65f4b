(* The built-in facts and the axioms about numbers, vectors and sums. *)
From Halfspaces Require Export Numbers.
From Halfspaces Require Erf Gamma.

(** Whole numbers. *)

Lemma up_IZR n : up (IZR n) = (n + 1)%Z.
Proof. symmetry. apply tech_up; rewrite plus_IZR; lra. Qed.
Lemma ceil_IZR n : ceil (IZR n) = IZR n.
Proof. unfold ceil. rewrite <- opp_IZR, up_IZR. f_equal. lia. Qed.

Lemma whole_IZR n : whole (IZR n).
Proof. now exists n. Qed.
Lemma whole_plus {a b} : whole a -> whole b -> whole (a + b).
Proof. intros [m ->] [n ->]. rewrite <- plus_IZR. apply whole_IZR. Qed.
Lemma whole_mult {a b} : whole a -> whole b -> whole (a * b).
Proof. intros [m ->] [n ->]. rewrite <- mult_IZR. apply whole_IZR. Qed.
Lemma whole_min {a b} : whole a -> whole b -> whole (Rmin a b).
Proof. apply Rmin_case; auto. Qed.
Lemma whole_max {a b} : whole a -> whole b -> whole (Rmax a b).
Proof. apply Rmax_case; auto. Qed.
Lemma whole_abs {a} : whole a -> whole (Rabs a).
Proof. intros [n ->]. rewrite <- abs_IZR. apply whole_IZR. Qed.
Lemma whole_If A {a b} : whole a -> whole b -> whole (If A a b).
Proof. destruct (classic A); [rewrite If_true | rewrite If_false]; auto. Qed.
Lemma whole_ceil a : whole (ceil a).
Proof. apply whole_IZR. Qed.
Lemma whole_dimension u : whole (dimension u).
Proof. induction u; simpl; auto using whole_If, whole_plus, whole_IZR. Qed.
Lemma whole_sum a b {f} : (forall k, whole k -> whole (f k)) -> whole (sum a b f).
Proof.
  intros Hf. unfold sum. induction (Z.to_nat _) as [| n IH]; simpl.
  - apply whole_IZR.
  - rewrite INR_IZR_INZ. auto using whole_plus, whole_ceil, whole_IZR.
Qed.
Lemma whole_is a : whole a = (a = ceil a).
Proof.
  apply propositional_extensionality. split.
  - intros [n ->]. now rewrite ceil_IZR.
  - intros ->. apply whole_ceil.
Qed.
Lemma whole_split n {a} : whole a -> a <= IZR n \/ IZR n + 1 <= a.
Proof.
  intros [m ->]. rewrite <- plus_IZR. destruct (Z_le_gt_dec m n); [left | right]; apply IZR_le; lia.
Qed.
Lemma whole_gap {a b} : whole a -> whole b -> (a + 1 <= b \/ a = b) \/ b + 1 <= a.
Proof.
  intros [m ->] [n ->].
  pose proof (whole_split m (whole_IZR n)). pose proof (whole_split n (whole_IZR m)). lra.
Qed.

(** Powers with a whole exponent. *)

Lemma power_IZR a n : power a (IZR n) = powerRZ a n.
Proof.
  unfold power. destruct (classic (0 < a)).
  - rewrite If_true by assumption. symmetry. now apply powerRZ_Rpower.
  - now rewrite If_false, If_true, up_IZR, Z.add_simpl_r by auto using whole_IZR.
Qed.
Lemma power_pow a (n : nat) : power a (IZR (Z.of_nat n)) = a ^ n.
Proof. now rewrite power_IZR, pow_powerRZ. Qed.
Lemma power_inverse a (n : positive) : power a (IZR (Zneg n)) = / a ^ Pos.to_nat n.
Proof. apply power_IZR. Qed.
Lemma power_two a : a ** 2 = a * a.
Proof. rewrite power_IZR. simpl. ring. Qed.

(** Definitions by cases. *)

Lemma if_fact (A : Prop) (a b : R) : A /\ If A a b = a \/ ~ A /\ If A a b = b.
Proof. destruct (classic A); auto using If_true, If_false. Qed.
Lemma if_truth_fact (A B C : Prop) : If A B C <-> (A /\ B \/ ~ A /\ C).
Proof. destruct (classic A); [rewrite If_true | rewrite If_false]; tauto. Qed.
Lemma min_fact a b : a <= b /\ Rmin a b = a \/ b < a /\ Rmin a b = b.
Proof. unfold Rmin. destruct Rle_dec; lra. Qed.
Lemma max_fact a b : a <= b /\ Rmax a b = b \/ b < a /\ Rmax a b = a.
Proof. unfold Rmax. destruct Rle_dec; lra. Qed.
Lemma abs_fact a : 0 <= a /\ Rabs a = a \/ a < 0 /\ Rabs a = -1 * a.
Proof. split_Rabs; lra. Qed.

(** The facts of proof/functions.py, at each argument and at each pair of arguments. *)

Lemma sqrt_fact a : sqrt a >= 0 /\ (a >= 0 -> sqrt a ** 2 = a).
Proof. rewrite power_two. auto using Rle_ge, Rge_le, sqrt_pos, sqrt_sqrt. Qed.

Lemma ceil_fact a : a <= ceil a < a + 1.
Proof. unfold ceil. rewrite minus_IZR. pose proof (archimed (- a)). lra. Qed.

Lemma exp_pair a b : a < b -> exp a < exp b.
Proof. apply exp_increasing. Qed.
Lemma exp_fact a : exp a > 0 /\ (exp a > 1 <-> a > 0) /\ (exp a < 1 <-> a < 0).
Proof. rewrite <- exp_0. unfold Rgt. repeat split; auto using exp_pos, exp_increasing, exp_lt_inv. Qed.

Lemma log_fact a : a > 0 -> exp (ln a) = a.
Proof. apply exp_ln. Qed.

Lemma power_fact a b : If (a > 0) (a ** b = exp (b * ln a)) (a = 0 -> a ** b = indicator (b = 0)).
Proof.
  destruct (classic (a > 0)); [rewrite If_true by assumption; now apply If_true |].
  rewrite If_false by assumption. intros ->. unfold indicator. destruct (Req_dec b 0) as [-> | nonzero].
  - now rewrite If_true, power_IZR.
  - now rewrite If_false, Gamma.power_of_0.
Qed.

Lemma sin_fact a :
  sin a ** 2 + cos a ** 2 = 1 /\ (0 <= a <= PI -> sin a >= 0 /\ (sin a > 0 <-> 0 < a < PI)).
Proof.
  rewrite !power_two. split; [apply sin2_cos2 |].
  intros [[low | <-] [high | top]]; rewrite ?top, ?sin_0, ?sin_PI; try lra.
  pose proof (sin_gt_0 a low high). lra.
Qed.

Lemma cos_pair a b : 0 <= a /\ a < b /\ b <= PI -> cos b < cos a.
Proof. intros order. apply cos_decreasing_1; lra. Qed.
Lemma cos_fact a : - (1) <= cos a <= 1 /\
  (0 <= a <= PI -> (cos a > 0 <-> a < PI / 2) /\ (cos a < 0 <-> a > PI / 2) /\ (cos a = 1 <-> a = 0)).
Proof.
  split; [apply COS_bound |]. intros [[low | <-] high]; pose proof PI_RGT_0; [| rewrite cos_0; lra].
  assert (cos a < 1) by (rewrite <- cos_0; apply cos_pair; lra).
  destruct (Rtotal_order a (PI / 2)) as [acute | [-> | obtuse]].
  - assert (0 < cos a) by (apply cos_gt_0; lra). lra.
  - rewrite cos_PI2. lra.
  - assert (cos a < 0) by (apply cos_lt_0; lra). lra.
Qed.

Lemma asin_fact a : - (1) <= a <= 1 -> sin (asin a) = a /\ Rabs (asin a) <= PI / 2 /\ (asin a > 0 <-> a > 0).
Proof.
  intros Ha. pose proof (sin_asin a Ha) as inverse. pose proof (asin_bound a). pose proof PI_RGT_0.
  split; [assumption |]. split; [apply Rabs_le; lra |]. destruct (Rlt_le_dec 0 (asin a)).
  - assert (0 < sin (asin a)) by (apply sin_gt_0; lra). lra.
  - assert (0 <= sin (- asin a)) as sign by (apply sin_ge_0; lra). rewrite sin_neg in sign. lra.
Qed.

Lemma acos_fact a : - (1) <= a <= 1 -> cos (acos a) = a /\ 0 <= acos a <= PI.
Proof. split; [now apply cos_acos | apply acos_bound]. Qed.

Lemma Gamma_fact a : a > 0 -> Gamma a > 0.
Proof. apply Gamma.Gamma_positive. Qed.
Lemma lgamma_fact a : a > 0 -> exp (lgamma a) = Gamma a.
Proof. intros Ha. now apply exp_ln, Gamma_fact. Qed.

Lemma atan_fact a : Rabs (atan a) < PI / 2.
Proof. pose proof (atan_bound a). apply Rabs_def1; lra. Qed.
Lemma atan_pair a b : a < b -> atan a < atan b.
Proof. apply atan_increasing. Qed.

Lemma erf_fact a : Rabs (erf a) < 1.
Proof. apply Erf.erf_bound. Qed.
Lemma erf_pair a b : a < b -> erf a < erf b.
Proof. apply Erf.erf_increases. Qed.

Lemma sinc_fact a : a * sinc a = sin a /\ (a = 0 -> sinc a = 1).
Proof.
  split; [| apply If_true]. destruct (Req_dec a 0) as [-> | nonzero].
  - rewrite sin_0. ring.
  - unfold sinc. rewrite If_false by assumption. now field.
Qed.

(** Vectors. *)

Lemma dot_comm u v : dot u v = dot v u.
Proof. revert v. induction u as [| a u IH]; intros [| b v]; simpl; rewrite ?IH; ring. Qed.
Lemma dot_add u v w : dot (add u v) w = dot u w + dot v w.
Proof. revert v w. induction u as [| a u IH]; intros [| b v] [| c w]; simpl; rewrite ?IH; ring. Qed.
Lemma dot_scale c u w : dot (scale c u) w = c * dot u w.
Proof. revert w. induction u as [| a u IH]; intros [| b w]; simpl; rewrite ?IH; ring. Qed.
Lemma dot_If A u v w : dot (If A u v) w = If A (dot u w) (dot v w).
Proof. destruct (classic A); [rewrite !If_true | rewrite !If_false]; auto. Qed.
Lemma dot_square u : 0 <= dot u u.
Proof. induction u; simpl; nra. Qed.
Lemma dot_e_1 : dot e_1 e_1 = 1.
Proof. simpl. ring. Qed.

Lemma cauchy_schwarz u v : dot u v * dot u v <= dot u u * dot v v.
Proof.
  assert (square : forall s t, 0 <= s * s * dot u u + 2 * s * t * dot u v + t * t * dot v v).
  { intros s t. pose proof (dot_square (add (scale s u) (scale t v))) as H.
    rewrite dot_add, !dot_scale, !(dot_comm _ (add _ _)), !dot_add, !dot_scale, (dot_comm v u) in H. lra. }
  destruct (dot_square v) as [positive | zero].
  - specialize (square (dot v v) (- dot u v)). nra.
  - specialize (square (dot u v) (- dot u u - 1)). pose proof (dot_square u). rewrite <- zero in *. nra.
Qed.

Lemma dimension_nonnegative u : 0 <= dimension u.
Proof.
  induction u as [| a u IH]; simpl; [lra |].
  pose proof (if_fact (a = 0 /\ dimension u = 0) 0 (1 + dimension u)). lra.
Qed.
Lemma dimension_cons a u :
  a = 0 /\ dimension u = 0 /\ dimension (a :: u)%list = 0 \/
  (a <> 0 \/ 1 <= dimension u) /\ dimension (a :: u)%list = 1 + dimension u.
Proof.
  pose proof (dimension_nonnegative u). pose proof (whole_split 0 (whole_dimension u)). simpl.
  pose proof (if_fact (a = 0 /\ dimension u = 0) 0 (1 + dimension u)). lra.
Qed.

Lemma dimension_e_1 : dimension e_1 = 1.
Proof. simpl. rewrite If_false; lra. Qed.
Lemma dimension_add u v : dimension (add u v) <= Rmax (dimension u) (dimension v).
Proof.
  revert v. induction u as [| a u IH]; intros [| b v]; try apply Rmax_l; try apply Rmax_r.
  specialize (IH v). apply Rmax_Rle in IH. apply Rmax_Rle. cbn [add].
  pose proof (dimension_nonnegative u). pose proof (dimension_nonnegative v).
  destruct (dimension_cons a u), (dimension_cons b v), (dimension_cons (a + b) (add u v)); lra.
Qed.
Lemma dimension_scale c u : dimension (scale c u) <= Rmax (dimension u) (dimension u).
Proof.
  rewrite Rmax_left by lra. induction u as [| a u IH]; [apply Rle_refl |].
  change (scale c (a :: u)%list) with (c * a :: scale c u)%list. pose proof (dimension_nonnegative u).
  destruct (dimension_cons a u) as [[-> ?] | ?];
    [destruct (dimension_cons (c * 0) (scale c u)) | destruct (dimension_cons (c * a) (scale c u))]; lra.
Qed.
Lemma dimension_If A u v : dimension (If A u v) <= Rmax (dimension u) (dimension v).
Proof. destruct (classic A); [rewrite If_true | rewrite If_false]; auto using Rmax_l, Rmax_r. Qed.

(** Sums. *)

Lemma sum_IZR m n f : sum (IZR m) (IZR n) f = sum_from (IZR m) (Z.to_nat (n - m)) f.
Proof. unfold sum. rewrite ceil_IZR, <- !opp_IZR, !up_IZR. do 2 f_equal. lia. Qed.

Lemma sum_last {a b} f : whole a -> whole b ->
  sum a b f = If (a < b) (sum a (b + -1) f + f (b + -1)) 0.
Proof.
  intros [m ->] [n ->]. rewrite <- plus_IZR, !sum_IZR. destruct (Z_lt_le_dec m n).
  - rewrite If_true by now apply IZR_lt.
    replace (Z.to_nat (n - m)) with (S (Z.to_nat (n + -1 - m))) by lia.
    simpl. rewrite INR_IZR_INZ, <- plus_IZR. do 3 f_equal. lia.
  - rewrite If_false by now apply Rle_not_lt, IZR_le. now replace (Z.to_nat (n - m)) with O by lia.
Qed.

(** The axioms of proof/axioms.py that speak of numbers alone. *)

Theorem exponential a b : exp (a + b) = exp a * exp b /\ exp a >= 1 + a.
Proof. split; [apply exp_plus | apply Rle_ge, exp_ineq1_le]. Qed.

Theorem concave_sine a b : 0 <= a <= PI -> 0 <= b <= PI -> sin b <= sin a + cos a * (b - a).
Proof.
  intros Ha Hb. pose proof (fun x y less => MVT_cor2 sin cos x y less (fun c _ => derivable_pt_lim_sin c))
    as mean_value.
  destruct (Rtotal_order a b) as [less | [-> | more]].
  - destruct (mean_value a b less) as (c & slope & between).
    assert (cos c < cos a) by (apply cos_pair; lra). nra.
  - lra.
  - destruct (mean_value b a more) as (c & slope & between).
    assert (cos a < cos c) by (apply cos_pair; lra). nra.
Qed.

Theorem angle_sum a b : cos (a + b) = cos a * cos b - sin a * sin b.
Proof. apply cos_plus. Qed.

Theorem gamma_function a : a > 0 ->
  Gamma (a + 1) = a * Gamma a /\ Gamma 1 = 1 /\ Gamma (1 / 2) = sqrt PI.
Proof. auto using Gamma.Gamma_next, Gamma.Gamma_one, Gamma.Gamma_half. Qed.

Theorem induction (A : R -> Prop) m n : whole m -> whole n ->
  n >= m -> A m -> (forall j, whole j -> j >= m /\ A j -> A (j + 1)) -> A n.
Proof.
  intros [first ->] [last ->] order%Rge_le%le_IZR start step.
  apply (Z.le_ind (fun j => A (IZR j))) with first; [now intros ? ? -> | assumption | | assumption].
  intros j later%IZR_le Hj. rewrite succ_IZR. auto using whole_IZR, Rle_ge.
Qed.
