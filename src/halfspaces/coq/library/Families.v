(* The rules that show_bounded applies: one for each operation, to say that it keeps terms bounded.

   A term with bound variables is a family g : I -> T, where I is the type of the tuples of those variables,
   and W : I -> Prop says which tuples occur. Each binder adds one more component to I. *)
From Halfspaces Require Export NamedLaws Processes FiniteLaws.
From Halfspaces Require Import Chord.
From Coq Require Import List.

Definition values {I T} (W : I -> Prop) (g : I -> T) (y : T) : Prop := exists i, W i /\ y = g i.
Definition small_family {I T} `{Bounds T} (W : I -> Prop) (g : I -> T) : Prop := small (values W g).
Definition finite_family {I T} (W : I -> Prop) (g : I -> T) : Prop := finite (values W g).

(* The tuples under a binder whose variable ranges over A i. *)
Definition under {I T} (W : I -> Prop) (A : I -> T -> Prop) (p : I * T) : Prop :=
  W (fst p) /\ A (fst p) (snd p).
Definition outermost (_ : unit) : Prop := True.

Lemma small_within {I J T} `{Bounds T} {V : J -> Prop} {h : J -> T} (W : I -> Prop) g :
  small_family V h -> (forall i, W i -> exists j, V j /\ g i = h j) -> small_family W g.
Proof. intros small_h within. apply (small_subset _ _ small_h). intros y (i & Wi & ->). now apply within. Qed.

Lemma small_numbers {I} (W : I -> Prop) g : small_family W g <-> bounded_where W g.
Proof. split; intros [M g_le]; exists M; [unfold values in g_le; eauto | intros y (i & Wi & ->); auto]. Qed.

Lemma small_vectors {I} (W : I -> Prop) (g : I -> vector) :
  small_family W g <-> small_family W (fun i => dot (g i) (g i)).
Proof.
  rewrite small_numbers.
  split; intros [M g_le]; exists M; [unfold values in g_le; eauto | intros y (i & Wi & ->); auto].
Qed.

Lemma small_laws {I T} `{Bounds T} (W : I -> Prop) (D : I -> Law T) :
  small_family W D <-> small_family (under W (fun i => draws (D i))) snd.
Proof.
  split; intro small_D; apply (small_subset (T := T) _ _ small_D).
  - intros y ([i x] & [Wi Dx] & ->). exists (D i). split; [now exists i | easy].
  - intros x (? & (i & Wi & ->) & Dx). now exists (i, x).
Qed.

(** * The two kinds of goal *)

Lemma bounded_by_family {T} (D : Law T) f :
  small_family (under outermost (fun _ => draws D)) (fun p => f (snd p)) -> bounded D f.
Proof. rewrite small_numbers. intros [M f_le]. exists M. intros x Dx. now apply (f_le (tt, x)). Qed.

Lemma tame_by_family {T} `{Bounds T} (a : T) : small_family outermost (fun _ => a) -> tame a.
Proof. intro small_a. apply (small_subset _ _ small_a). intros x <-. now exists tt. Qed.

Section Rules.
Context {I : Type} (W : I -> Prop).

(** * Terms with finitely many values *)

Lemma finite_constant {T} (c : T) : finite_family W (fun _ => c).
Proof. exists (c :: nil). intros y (i & _ & ->). now left. Qed.

Lemma finite_truth (A : I -> Prop) : finite_family W A.
Proof.
  exists (True :: False :: nil). intros B _.
  destruct (classic B); [left | right; left]; now apply propositional_extensionality.
Qed.

Lemma finite_call {A B} (f : I -> A -> B) a :
  finite_family W f -> finite_family W a -> finite_family W (fun i => f i (a i)).
Proof.
  intros [functions has_f] [arguments has_a]. exists (flat_map (fun h => map h arguments) functions).
  intros y (i & Wi & ->). apply in_flat_map. exists (f i). split; [apply has_f | apply in_map, has_a];
    now exists i.
Qed.

(* A bound for each of finitely many cases is a bound for all. *)
Lemma small_by_cases {J K T} `{Bounds T} (A : K -> Prop) (V : J -> Prop) (g : J -> T) (case : J -> K) :
  finite A -> (forall j, V j -> A (case j)) ->
  (forall k, A k -> small_family (fun j => V j /\ case j = k) g) -> small_family V g.
Proof.
  intros [l listed] covered each.
  enough (small_l : small_family (fun j => V j /\ In (case j) l) g).
  { apply (small_within _ _ small_l). eauto 6. }
  clear listed. induction l as [|k l IH].
  - apply (small_subset _ _ small_empty). now intros y (j & [_ []] & _).
  - destruct (classic (A k)) as [Ak | absent].
    + apply (small_subset _ _ (small_union _ _ (each k Ak) IH)).
      intros y (j & [Vj [? | ?]] & ->); [left | right]; now exists j.
    + apply (small_within _ _ IH). intros j [Vj [-> | ?]]; [destruct absent|]; eauto.
Qed.

Lemma small_finite {T} `{Sized T} (g : I -> T) : finite_family W g -> small_family W g.
Proof.
  intro few. apply (small_by_cases _ _ _ g few); [now intro i; exists i|].
  intros y _. apply (small_subset _ _ (tame_point y)). now intros ? (i & [_ <-] & ->).
Qed.

(** * At every type *)

Lemma small_tame {T} `{Bounds T} (a : T) : tame a -> small_family W (fun _ => a).
Proof. intro tame_a. apply (small_subset _ _ tame_a). now intros y (i & _ & ->). Qed.

Lemma small_If {T} `{Bounds T} (A : I -> Prop) (a b : I -> T) :
  small_family W a -> small_family W b -> small_family W (fun i => If (A i) (a i) (b i)).
Proof.
  intros small_a small_b. apply (small_subset _ _ (small_union _ _ small_a small_b)). intros y (i & Wi & ->).
  destruct (classic (A i)); [left; rewrite If_true | right; rewrite If_false]; trivial; now exists i.
Qed.

Lemma small_call {A B} `{Bounds A} `{Bounds B} (f : I -> A -> B) a :
  small_family W f -> small_family W a -> small_family W (fun i => f i (a i)).
Proof.
  intros small_f small_a. apply (small_subset _ _ (small_f _ small_a)). intros y (i & Wi & ->).
  exists (f i), (a i). repeat split; now exists i.
Qed.

(** * Binders and their variables *)

Lemma small_lambda {A B} `{Bounds A} `{Bounds B} (f : I -> A -> B) :
  (forall X : {X : A -> Prop | small X},
    small_family (under W (fun _ => proj1_sig X)) (fun p => f (fst p) (snd p))) ->
  small_family W f.
Proof.
  intros small_body X small_X. apply (small_subset _ _ (small_body (exist _ X small_X))).
  intros y (? & x & (i & Wi & ->) & Xx & ->). now exists (i, x).
Qed.

Lemma small_mean {T} (D : I -> Law T) f :
  small_family (under W (fun i => draws (D i))) (fun p => f (fst p) (snd p)) ->
  small_family W (fun i => E (D i) (f i)).
Proof.
  rewrite !small_numbers. intros [M f_le]. exists M. intros i Wi.
  apply E_abs_le. intros x Dx. now apply (f_le (i, x)).
Qed.

Lemma small_sum a b f : small_family W a -> small_family W b ->
  small_family (under W (fun i => in_range (a i) (b i))) (fun p => f (fst p) (snd p)) ->
  small_family W (fun i => sum (a i) (b i) (f i)).
Proof.
  rewrite !small_numbers. intros [A a_le] [B b_le] [M f_le]. exists ((A + B + 1) * Rabs M). intros i Wi.
  assert (partial : forall n, (n <= range_size (a i) (b i))%nat ->
                    Rabs (sum_from (ceil (a i)) n (f i)) <= INR n * Rabs M).
  { induction n as [|n IH]; intro few; cbn [sum_from]; [simpl; rewrite Rabs_R0; lra|].
    assert (Rabs (f i (ceil (a i) + INR n)) <= M).
    { apply (f_le (i, _)). split; [easy | apply in_range_counted; now exists n]. }
    specialize (IH ltac:(lia)). pose proof (Rle_abs M). rewrite S_INR.
    eapply Rle_trans; [apply Rabs_triang | lra]. }
  eapply Rle_trans; [now apply partial | apply Rmult_le_compat_r; [apply Rabs_pos|]].
  generalize (range_size_le (a i) (b i)) (a_le i Wi) (b_le i Wi). unfold range_size. lra.
Qed.

(* A variable with finitely many values counts as a constant. *)
Lemma small_each {K T} `{Bounds T} (A : K -> Prop) (g : I * K -> T) :
  finite A -> (forall k, A k -> small_family W (fun i => g (i, k))) -> small_family (under W (fun _ => A)) g.
Proof.
  intros few each. apply (small_by_cases _ _ _ snd few); [now intros p []|].
  intros k Ak. apply (small_within _ _ (each k Ak)). intros [i ?] [[Wi _] <-]. now exists i.
Qed.

(* A pair drawn from a joint law is two variables. *)
Lemma small_joint {U V T} `{Bounds T} (A : I -> Law U) (B : I -> U -> Law V) (g : I * (U * V) -> T) :
  small_family (under (under W (fun i => draws (A i))) (fun p => draws (B (fst p) (snd p))))
    (fun q => g (fst (fst q), (snd (fst q), snd q))) ->
  small_family (under W (fun i => draws (joint (A i) (B i)))) g.
Proof.
  intro small_g. apply (small_within _ _ small_g). intros [i [x y]] (Wi & Ax & By). now exists (i, x, y).
Qed.

Lemma small_joint_each {U V T} `{Bounds T} (A : Law U) (B : I -> U -> Law V) (g : I * (U * V) -> T) :
  finite (draws A) ->
  (forall x, draws A x -> small_family (under W (fun i => draws (B i x))) (fun p => g (fst p, (x, snd p)))) ->
  small_family (under W (fun i => draws (joint A (B i)))) g.
Proof.
  intros few each. apply (small_by_cases _ _ _ (fun p => fst (snd p)) few); [now intros p (_ & ? & _)|].
  intros x Ax. apply (small_within _ _ (each x Ax)). intros [i [? y]] [(Wi & _ & By) <-]. now exists (i, y).
Qed.

Lemma small_outer {K T} `{Bounds T} (A : I -> K -> Prop) (g : I -> T) :
  small_family W g -> small_family (under W A) (fun p => g (fst p)).
Proof. intro small_g. apply (small_within _ _ small_g). intros p [? _]. eauto. Qed.

Lemma small_argument {T} `{Bounds T} (X : {X : T -> Prop | small X}) :
  small_family (under W (fun _ => proj1_sig X)) snd.
Proof. apply (small_subset _ _ (proj2_sig X)). now intros y (p & [_ ?] & ->). Qed.

Lemma small_between (A : I -> R -> Prop) a b : small_family W a -> small_family W b ->
  (forall i k, A i k -> Rabs k <= Rabs (a i) + Rabs (b i) + 1) -> small_family (under W A) snd.
Proof.
  rewrite !small_numbers. intros [M a_le] [N b_le] between. exists (M + N + 1). intros [i k] [Wi Ak].
  generalize (between i k Ak) (a_le i Wi) (b_le i Wi). simpl. lra.
Qed.

Lemma small_index a b :
  small_family W a -> small_family W b -> small_family (under W (fun i => in_range (a i) (b i))) snd.
Proof.
  intros small_a small_b. apply (small_between _ a b small_a small_b). intros i k [_ ?]. split_Rabs; lra.
Qed.

(** * Numbers *)

Lemma small_plus a b : small_family W a -> small_family W b -> small_family W (fun i => a i + b i).
Proof. rewrite !small_numbers. apply bounded_plus. Qed.

Lemma small_mult a b : small_family W a -> small_family W b -> small_family W (fun i => a i * b i).
Proof. rewrite !small_numbers. apply bounded_mult. Qed.

Lemma small_always M g : (forall i, Rabs (g i) <= M) -> small_family W g.
Proof. intro g_le. apply small_numbers. now exists M. Qed.

Lemma small_dominated a b g : (forall i, Rabs (g i) <= Rabs (a i) + Rabs (b i) + 1) ->
  small_family W a -> small_family W b -> small_family W g.
Proof.
  rewrite !small_numbers. intros g_le [M a_le] [N b_le]. exists (M + N + 1). intros i Wi.
  generalize (g_le i) (a_le i Wi) (b_le i Wi). lra.
Qed.

Lemma small_min a b : small_family W a -> small_family W b -> small_family W (fun i => Rmin (a i) (b i)).
Proof. apply small_dominated. intro i. apply Rmin_case; split_Rabs; lra. Qed.

Lemma small_max a b : small_family W a -> small_family W b -> small_family W (fun i => Rmax (a i) (b i)).
Proof. apply small_dominated. intro i. apply Rmax_case; split_Rabs; lra. Qed.

Lemma small_clamp high low a :
  small_family W high -> small_family W low -> small_family W (fun i => Rmin (high i) (Rmax (low i) (a i))).
Proof.
  apply small_dominated. intro i. pose proof (Rmax_l (low i) (a i)).
  apply Rmin_case_strong; split_Rabs; lra.
Qed.

Lemma small_opp a : small_family W a -> small_family W (fun i => - a i).
Proof. intro. apply (small_dominated a a); trivial. intro i. split_Rabs; lra. Qed.

Lemma small_abs a : small_family W a -> small_family W (fun i => Rabs (a i)).
Proof. intro. apply (small_dominated a a); trivial. intro i. rewrite Rabs_Rabsolu. split_Rabs; lra. Qed.

Lemma small_ceil a : small_family W a -> small_family W (fun i => ceil (a i)).
Proof.
  intro. apply (small_dominated a a); trivial. intro i. pose proof (ceil_fact (a i)). split_Rabs; lra.
Qed.

Lemma small_sqrt a : small_family W a -> small_family W (fun i => sqrt (a i)).
Proof.
  intro. apply (small_dominated a a); trivial. intro i. destruct (Rle_dec 0 (a i)) as [positive | ?].
  - pose proof (sqrt_sqrt _ positive). split_Rabs; nra.
  - rewrite sqrt_neg_0 by lra. split_Rabs; lra.
Qed.

Lemma small_exp a : small_family W a -> small_family W (fun i => exp (a i)).
Proof. rewrite !small_numbers. apply bounded_exp. Qed.

Lemma small_sin a : small_family W (fun i => sin (a i)).
Proof. apply (small_always 1). intro i. apply Rabs_le, SIN_bound. Qed.

Lemma small_cos a : small_family W (fun i => cos (a i)).
Proof. apply (small_always 1). intro i. apply Rabs_le, COS_bound. Qed.

Lemma small_asin a : small_family W (fun i => asin (a i)).
Proof. apply (small_always (PI / 2)). intro i. apply Rabs_le, asin_bound. Qed.

Lemma small_acos a : small_family W (fun i => acos (a i)).
Proof. apply (small_always PI). intro i. pose proof (acos_bound (a i)). apply Rabs_le. lra. Qed.

Lemma small_atan a : small_family W (fun i => atan (a i)).
Proof. apply (small_always (PI / 2)). intro i. left. apply atan_fact. Qed.

Lemma small_erf a : small_family W (fun i => erf (a i)).
Proof. apply (small_always 1). intro i. left. apply erf_fact. Qed.

Lemma small_sinc a : small_family W (fun i => sinc (a i)).
Proof.
  assert (sin_le : forall x, 0 < x -> - x <= sin x <= x).
  { intros x positive. split; [|now left; apply sin_lt_x].
    generalize (SIN_bound x) (sin_ge_0 x) PI2_1. lra. }
  apply (small_always 1). intro i. apply Rabs_le. destruct (sinc_fact (a i)) as [product at_0].
  generalize (sin_le (a i)) (sin_le (- a i)). rewrite sin_neg.
  destruct (Rtotal_order (a i) 0) as [? | [? | ?]]; nra.
Qed.

Lemma small_ever {T S} (p : I -> Process T S) A : small_family W (fun i => ever (p i) (A i)).
Proof. apply (small_always 1). intro i. pose proof (ever_between (p i) (A i)). apply Rabs_le. lra. Qed.

Lemma abs_power_le a b : Rabs (a ** b) <= exp (b * ln (Rabs a)) /\ a <> 0 \/ Rabs (a ** b) <= 1.
Proof.
  unfold power. destruct (classic (0 < a)); [rewrite If_true | rewrite If_false]; trivial.
  { left. rewrite (Rabs_pos_eq a), Rabs_pos_eq; try lra. left. apply exp_pos. }
  destruct (classic (whole b)) as [[n ->] | ?].
  2: { right. rewrite If_false, Rabs_R0 by assumption. lra. }
  rewrite If_true by now exists n.
  replace (up (IZR n) - 1)%Z with n by (rewrite <- (tech_up (IZR n) (n + 1)); rewrite ?plus_IZR; lia || lra).
  destruct (Req_dec a 0) as [-> | nonzero]; [right | left; split; trivial].
  - destruct n; simpl; rewrite ?pow_i, ?Rinv_0, ?Rabs_R0, ?Rabs_R1 by lia; lra.
  - change (exp _) with (Rpower (Rabs a) (IZR n)). rewrite <- powerRZ_Rpower by now apply Rabs_pos_lt.
    destruct n; simpl; rewrite ?Rabs_inv, ?RPow_abs, ?Rabs_R1; lra.
Qed.

Lemma small_power_by a b M :
  (forall i, W i -> a i <> 0 -> b i * ln (Rabs (a i)) <= M) -> small_family W (fun i => a i ** b i).
Proof.
  intro log_le. apply small_numbers. exists (Rmax (exp M) 1). intros i Wi. apply Rmax_Rle.
  destruct (abs_power_le (a i) (b i)) as [[below nonzero] | ?]; [left | now right].
  eapply Rle_trans; [exact below | auto using exp_monotone].
Qed.

Lemma small_exponential a b : finite_family W a -> small_family W b -> small_family W (fun i => a i ** b i).
Proof.
  intros few small_b.
  assert (small_log : small_family W (fun i => b i * ln (Rabs (a i)))).
  { apply small_mult, small_finite, (finite_call (fun _ x => ln (Rabs x))); auto using finite_constant. }
  rewrite small_numbers in small_log. destruct small_log as [M log_le]. apply (small_power_by a b M).
  intros i Wi _. eapply Rle_trans; [apply Rle_abs | auto].
Qed.

Lemma small_power a b : 0 <= b -> small_family W a -> small_family W (fun i => a i ** b).
Proof.
  rewrite (small_numbers W a). intros positive [M a_le]. apply (small_power_by a (fun _ => b) (b * M)).
  intros i Wi nonzero%Rabs_pos_lt. apply Rmult_le_compat_l; trivial.
  generalize (exp_ineq1_le (ln (Rabs (a i)))) (a_le i Wi). rewrite exp_ln by assumption. lra.
Qed.

(** * Vectors *)

Lemma small_dot u v : small_family W u -> small_family W v -> small_family W (fun i => dot (u i) (v i)).
Proof.
  rewrite !small_vectors. apply small_dominated. intro i.
  generalize (cauchy_schwarz (u i) (v i)) (dot_square (u i)) (dot_square (v i)). split_Rabs; nra.
Qed.

Lemma small_add u v : small_family W u -> small_family W v -> small_family W (fun i => add (u i) (v i)).
Proof.
  intros small_u small_v. apply small_vectors.
  replace (fun i => dot _ _)
    with (fun i => dot (u i) (u i) + dot (v i) (u i) + (dot (u i) (v i) + dot (v i) (v i))).
  - auto using small_plus, small_dot.
  - extensionality i. now rewrite dot_add, !(dot_comm _ (add _ _)), !dot_add.
Qed.

Lemma small_scale c u : small_family W c -> small_family W u -> small_family W (fun i => scale (c i) (u i)).
Proof.
  intros small_c small_u. apply small_vectors.
  replace (fun i => dot _ _) with (fun i => c i * (c i * dot (u i) (u i))).
  - auto using small_mult, small_dot.
  - extensionality i. now rewrite dot_scale, (dot_comm _ (scale _ _)), dot_scale.
Qed.

(** * Laws *)

Lemma small_sphere d : small_family W (fun i => sphere (d i)).
Proof.
  apply small_laws, small_vectors, small_numbers. exists 1. intros [i x] [_ drawn].
  destruct (sphere_exists (d i)) as (_ & unit & _). rewrite (unit _ drawn), Rabs_R1. lra.
Qed.

Lemma small_radius d : small_family W (fun i => radius (d i)).
Proof. apply small_laws, small_numbers. exists 1. intros p [_ ?%radius_is_within]. apply Rabs_le. lra. Qed.

Lemma small_uniform a b :
  small_family W a -> small_family W b -> small_family W (fun i => uniform (a i) (b i)).
Proof.
  intros small_a small_b. apply small_laws, (small_between _ a b small_a small_b). intros i z.
  intro drawn. generalize (uniform_is_within _ _ _ drawn). apply Rmin_case; apply Rmax_case; split_Rabs; lra.
Qed.

Lemma small_range a b : small_family W a -> small_family W b -> small_family W (fun i => range (a i) (b i)).
Proof.
  intros small_a small_b. apply small_laws, (small_between _ a b small_a small_b).
  intros i k ([|n] & few & ->)%draws_range_counted.
  - pose proof (ceil_fact (a i)). simpl. split_Rabs; lra.
  - assert (in_range (a i) (b i) (ceil (a i) + INR (S n))) as [_ ?]; [|split_Rabs; lra].
    apply in_range_counted. exists (S n). split; [lia | easy].
Qed.

Lemma small_sample {T} `{Bounds T} (D : I -> Law T) m :
  small_family W D -> small_family W (fun i => sample (D i) (m i)).
Proof.
  intro small_D. apply (small_subset (T := T) _ _ small_D). intros x (S & (? & (i & Wi & ->) & drawn) & Sx).
  exists (D i). split; [now exists i | exact (draws_sample drawn x Sx)].
Qed.
End Rules.

Lemma tame_finite {T} `{Sized T} (D : Law T) : finite (draws D) -> tame D.
Proof.
  intros [l listed]. apply tame_law, (small_subset (values (draws D) (fun x => x))).
  - apply small_finite. exists l. intros y (x & Dx & ->). auto.
  - intros x Dx. now exists x.
Qed.
