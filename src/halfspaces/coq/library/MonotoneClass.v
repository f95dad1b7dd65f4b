(* Dominated convergence, and Fubini's theorem for two probability measures by a monotone class argument. *)
From Halfspaces Require Export Events.

Definition at_most {T} (c : R) (f : T -> R) : Prop := forall x, Rabs (f x) <= c.

Lemma at_most_bounded {T} (D : Law T) c f : at_most c f -> bounded_where (draws D) f.
Proof. now exists c. Qed.

Lemma at_most_indicator {T} (A : T -> Prop) : at_most 1 (fun x => indicator (A x)).
Proof. intro x. unfold indicator, If. destruct ClassicalDedekindReals.sig_not_dec; split_Rabs; lra. Qed.

Lemma at_most_plus {T} {b c} {f g : T -> R} :
  at_most b f -> at_most c g -> at_most (b + c) (fun x => f x + g x).
Proof. intros Hf Hg x. specialize (Hf x). specialize (Hg x). split_Rabs; lra. Qed.

Lemma at_most_mult {T} {b c} {f g : T -> R} :
  at_most b f -> at_most c g -> at_most (b * c) (fun x => f x * g x).
Proof. intros Hf Hg x. rewrite Rabs_mult. apply Rmult_le_compat; auto using Rabs_pos. Qed.

Lemma at_most_const {T} c : at_most (Rabs c) (fun _ : T => c).
Proof. intro. apply Rle_refl. Qed.

Lemma E_affine_indicator {T} (D : Law T) a b A : E D (fun x => a + b * indicator (A x)) = a + b * P D A.
Proof.
  pose proof (at_most_bounded D _ _ (at_most_indicator A)).
  rewrite E_plus, E_const, E_scale; auto using bounded_const, bounded_mult.
Qed.

Lemma eventually_constant (u : nat -> R) l N : (forall n, (n >= N)%nat -> u n = l) -> Un_cv u l.
Proof. intros same e ?. exists N. intros n ?. now rewrite same, R_dist_eq. Qed.

Lemma constant_converges l : Un_cv (fun _ => l) l.
Proof. now apply (eventually_constant _ _ 0). Qed.

Lemma indicator_vanishes (A : nat -> Prop) :
  (forall n, A (S n) -> A n) -> ~ (forall n, A n) -> Un_cv (fun n => indicator (A n)) 0.
Proof.
  intros shrinks [N ?]%not_all_ex_not. apply (eventually_constant _ _ N).
  intros n late. apply If_false. induction late; auto.
Qed.

(* Outside a shrinking event, all later functions are within e / 2 of their limit. *)
Theorem dominated_convergence {W} `{Sigma W} (M : Law W) c (f : nat -> W -> R) g :
  countably_additive M -> (forall n, random (f n)) -> (forall n, at_most c (f n)) -> at_most c g ->
  (forall w, Un_cv (fun n => f n w) (g w)) -> Un_cv (fun n => E M (f n)) (E M g).
Proof.
  intros additive Hf f_le g_le limit e positive. pose proof (random_pointwise_limit f g limit Hf) as Hg.
  pose (far n w := exists k, (k >= n)%nat /\ e / 2 <= Rabs (f k w - g w)).
  assert (rare : Un_cv (fun n => P M (far n)) 0).
  { apply additive; unfold far.
    - auto 7 with random.
    - intros n w (k & ? & ?). exists k. split; [lia | trivial].
    - intros w always. destruct (limit w (e / 2)) as [N near]; [lra|].
      destruct (always N) as (k & close%near & ?). unfold R_dist in close. lra. }
  destruct (CV_mult _ _ _ _ (constant_converges (2 * c)) rare (e / 2)) as [N small]; [lra|].
  exists N. intros n late%small. pose (gap w := e / 2 + 2 * c * indicator (far n w)).
  assert (within : forall w, Rabs (f n w - g w) <= gap w).
  { intro w. unfold gap, indicator. destruct (classic (far n w)) as [? | near].
    - rewrite If_true by trivial. specialize (f_le n w). specialize (g_le w). clear late. split_Rabs; lra.
    - rewrite If_false, Rmult_0_r, Rplus_0_r by trivial. apply Rnot_lt_le. intro. apply near.
      exists n. split; [lia | lra]. }
  assert (bounded M gap /\ bounded M (f n) /\ bounded M g) as (? & ? & ?).
  { unfold bounded, gap.
    eauto 9 using bounded_plus, bounded_mult, bounded_const, at_most_bounded, at_most_indicator. }
  assert (E M (f n) <= E M g + E M gap /\ E M g <= E M (f n) + E M gap) as both.
  { split; rewrite <- E_plus by trivial; apply E_le; try apply bounded_plus; trivial;
      intros w _; specialize (within w); clear late; split_Rabs; lra. }
  unfold gap in both. rewrite E_affine_indicator in both. unfold R_dist in *. split_Rabs; lra.
Qed.

Section Product.
Context {W V} `{Sigma W} `{Sigma V}.
Implicit Types f g : W * V -> R.

(** * Each bounded measurable function of two variables is built from products by sums and limits *)

Inductive built : (W * V -> R) -> Prop :=
  | built_product (X : W -> R) (Y : V -> R) b c :
      random X -> random Y -> at_most b X -> at_most c Y -> built (fun p => X (fst p) * Y (snd p))
  | built_plus f g : built f -> built g -> built (fun p => f p + g p)
  | built_limit (f : nat -> W * V -> R) g c : (forall n, built (f n)) ->
      (forall n, at_most c (f n)) -> at_most c g -> (forall p, Un_cv (fun n => f n p) (g p)) -> built g.

Lemma built_same f g : (forall p, f p = g p) -> built f -> built g.
Proof. now intros ->%functional_extensionality. Qed.

Lemma built_bounded {f} : built f -> exists c, at_most c f.
Proof.
  induction 1 as [X Y b c _ _ X_le Y_le | f g _ [b f_le] _ [c g_le] | ]; [| eauto using at_most_plus | eauto].
  exists (b * c). now apply at_most_mult; intro.
Qed.

Lemma built_random {f} : built f -> random f.
Proof.
  induction 1; [| now apply random_plus | now apply (random_pointwise_limit f)].
  apply random_mult; apply random_through; auto with random.
Qed.

Lemma built_const c : built (fun _ => c).
Proof.
  apply (built_same (fun _ => c * 1)); [intro; lra|].
  eapply (built_product (fun _ => c) (fun _ => 1)); auto using at_most_const with random.
Qed.

Lemma built_mult_from_products f g : built f -> built g ->
  (forall X Y b c, random X -> random Y -> at_most b X -> at_most c Y ->
     built (fun p => X (fst p) * Y (snd p) * g p)) ->
  built (fun p => f p * g p).
Proof.
  intros Hf [b g_le]%built_bounded products. induction Hf as [| f f' _ IH _ IH' | f f' c _ IH ? ? limit].
  - eauto.
  - generalize (built_plus _ _ IH IH'). apply built_same. intro. ring.
  - apply (built_limit _ _ (c * b) IH); auto using at_most_mult.
    intro p. apply CV_mult; [apply limit | apply constant_converges].
Qed.

Lemma built_mult f g : built f -> built g -> built (fun p => f p * g p).
Proof.
  intros Hf Hg. apply built_mult_from_products; trivial. intros X Y b c HX HY X_le Y_le.
  apply (built_same (fun p => g p * (X (fst p) * Y (snd p)))); [intro; ring|].
  apply built_mult_from_products; [trivial | now apply (built_product X Y b c) |]. intros X' Y' b' c' ? ? ? ?.
  apply (built_same (fun p => X' (fst p) * X (fst p) * (Y' (snd p) * Y (snd p)))); [intro; ring|].
  eapply (built_product (fun w => X' w * X w) (fun v => Y' v * Y v)); eauto using at_most_mult with random.
Qed.

Ltac by_truth_table :=
  intro; unfold indicator, If; repeat destruct ClassicalDedekindReals.sig_not_dec; lra || tauto.
Hint Resolve built_plus built_mult built_const : core.

Lemma built_indicator (C : W * V -> Prop) : event C -> built (fun p => indicator (C p)).
Proof.
  induction 1 as [? [A B] | | C _ IH | C _ IH].
  - apply (built_same (fun p => indicator (A (fst p)) * indicator (B (snd p)))); [by_truth_table|].
    apply (built_product (fun w => indicator (A w)) (fun v => indicator (B v)) 1 1);
      auto using at_most_indicator with random.
  - apply built_const.
  - apply (built_same (fun p => 1 + -1 * indicator (C p))); [by_truth_table | auto].
  - pose (before := fix before n p := match n with O => False | S n => before n p \/ C n p end).
    apply (built_limit (fun n p => indicator (before n p)) _ 1); auto using at_most_indicator.
    + induction n as [|n IHn]; [apply (built_const (indicator False))|]. specialize (IH n).
      apply (built_same (fun p => indicator (before n p) * (1 + -1 * indicator (C n p)) + indicator (C n p)));
        [cbn; by_truth_table | auto 6].
    + intro p. unfold indicator. destruct (classic (exists n, C n p)) as [[N ?] | never].
      * apply (eventually_constant _ _ (S N)). intros n late.
        rewrite !If_true; eauto. induction late; cbn; auto.
      * apply (eventually_constant _ _ 0). intros n _. rewrite !If_false; trivial. induction n; firstorder.
Qed.

(* Bisection closes in on f from below. *)
Fixpoint bisection (c : R) f (n : nat) (p : W * V) : R :=
  match n with
  | O => - c
  | S n => bisection c f n p + c / 2 ^ n * indicator (bisection c f n p + c / 2 ^ n <= f p)
  end.

Lemma bisection_near c f n p :
  at_most c f -> - c <= bisection c f n p /\ bisection c f n p <= f p <= bisection c f n p + 2 * c / 2 ^ n.
Proof.
  intro f_le. specialize (f_le p). induction n as [|n IH]; cbn; [split_Rabs; lra|].
  replace (2 * c / (2 * 2 ^ n)) with (c / 2 ^ n) by (field; apply pow_nonzero; lra).
  unfold indicator. destruct (classic (bisection c f n p + c / 2 ^ n <= f p));
    [rewrite If_true | rewrite If_false]; lra.
Qed.

Theorem all_built c f : random f -> at_most c f -> built f.
Proof.
  intros Hf f_le. apply (built_limit (bisection c f) f c); trivial.
  - induction n as [|n IH]; [apply (built_const (- c))|]. pose proof (built_random IH).
    apply built_plus, built_mult, built_indicator; auto with random.
  - intros n p. pose proof (bisection_near c f n p f_le). specialize (f_le p). split_Rabs; lra.
  - intros p e positive. destruct (cv_pow_half (2 * c) e positive) as [N small].
    exists N. intros n late%small.
    pose proof (bisection_near c f n p f_le). unfold R_dist in *. split_Rabs; lra.
Qed.

(** * Means over the second variable *)

Variable N : Law V.
Hypothesis additive : countably_additive N.

Lemma inner_at_most {c f} : at_most c f -> at_most c (fun w => E N (fun v => f (w, v))).
Proof. intros f_le w. now apply E_abs_le. Qed.

Lemma inner_plus {b c f g} : at_most b f -> at_most c g ->
  forall w, E N (fun v => f (w, v) + g (w, v)) = E N (fun v => f (w, v)) + E N (fun v => g (w, v)).
Proof. intros f_le g_le w. apply E_plus; [now exists b | now exists c]. Qed.

Lemma inner_limit c (f : nat -> W * V -> R) g :
  (forall n, random (f n)) -> (forall n, at_most c (f n)) -> at_most c g ->
  (forall p, Un_cv (fun n => f n p) (g p)) ->
  forall w, Un_cv (fun n => E N (fun v => f n (w, v))) (E N (fun v => g (w, v))).
Proof.
  unfold at_most. intros Hf ? ? ? w. apply (dominated_convergence N c); unfold at_most; auto.
  intro n. apply (random_through (f n)); auto with random.
Qed.

Theorem random_inner c f : random f -> at_most c f -> random (fun w => E N (fun v => f (w, v))).
Proof.
  intros Hf f_le. generalize (all_built c f Hf f_le). clear Hf f_le c.
  induction 1 as [X Y b c | f g Hf ? Hg ? | f g c Hf IH].
  - apply (random_same (fun w => X w * E N Y)); [|auto with random].
    intro w. symmetry. apply (E_scale _ N (X w) Y). now exists c.
  - destruct (built_bounded Hf) as [b f_le], (built_bounded Hg) as [c g_le].
    eapply random_same; [intro w; symmetry; apply (inner_plus f_le g_le) | now apply random_plus].
  - revert IH. apply random_pointwise_limit, (inner_limit c); auto using built_random.
Qed.

Lemma outer_plus (M : Law W) {b c f g} : at_most b f -> at_most c g ->
  E M (fun w => E N (fun v => f (w, v) + g (w, v))) =
  E M (fun w => E N (fun v => f (w, v))) + E M (fun w => E N (fun v => g (w, v))).
Proof. intros f_le g_le. apply (E_plus _ (joint M (fun _ => N))); [now exists b | now exists c]. Qed.

Lemma outer_limit (M : Law W) c (f : nat -> W * V -> R) g : countably_additive M ->
  (forall n, random (f n)) -> (forall n, at_most c (f n)) -> at_most c g ->
  (forall p, Un_cv (fun n => f n p) (g p)) ->
  Un_cv (fun n => E M (fun w => E N (fun v => f n (w, v)))) (E M (fun w => E N (fun v => g (w, v)))).
Proof. intros. apply (dominated_convergence M c); eauto using random_inner, inner_at_most, inner_limit. Qed.

Theorem product_additive (M : Law W) : countably_additive M -> countably_additive (joint M (fun _ => N)).
Proof.
  intros ? A ? ? ?. rewrite <- (E_const _ (joint M (fun _ => N)) 0).
  apply (outer_limit M 1 (fun n p => indicator (A n p)) (fun _ => 0));
    auto using at_most_indicator, indicator_vanishes with random.
  intro. rewrite Rabs_R0. lra.
Qed.
End Product.

Lemma E_product {W V} (M : Law W) (N : Law V) X Y :
  bounded M X -> bounded N Y -> E M (fun w => E N (fun v => X w * Y v)) = E M X * E N Y.
Proof.
  intros. rewrite Rmult_comm, <- E_scale by trivial.
  f_equal. extensionality w. rewrite E_scale by trivial. ring.
Qed.

Theorem swap_means {W V} `{Sigma W} `{Sigma V} (M : Law W) (N : Law V) c (f : W * V -> R) :
  countably_additive M -> countably_additive N -> random f -> at_most c f ->
  E M (fun w => E N (fun v => f (w, v))) = E N (fun v => E M (fun w => f (w, v))).
Proof.
  intros HM HN Hf f_le. generalize (all_built c f Hf f_le). clear Hf f_le c.
  pose (swap (g : W * V -> R) p := g (snd p, fst p)).
  assert (swap_at_most : forall c g, at_most c g -> at_most c (swap g)) by (intros c g g_le p; apply g_le).
  induction 1 as [X Y b c | f g Hf IHf Hg IHg | f g c Hf IH f_le g_le limit]; cbn [fst snd].
  - rewrite E_product, Rmult_comm, <- E_product by (eapply at_most_bounded; eassumption).
    f_equal. extensionality v. f_equal. extensionality w. ring.
  - destruct (built_bounded Hf) as [b f_le], (built_bounded Hg) as [c g_le].
    rewrite (outer_plus N M f_le g_le), IHf, IHg. symmetry.
    exact (outer_plus M N (swap_at_most _ _ f_le) (swap_at_most _ _ g_le)).
  - apply (UL_sequence _ _ _ (outer_limit N HN M c f g HM (fun n => built_random (Hf n)) f_le g_le limit)).
    apply (Un_cv_ext _ _ (fun n => eq_sym (IH n))).
    apply (outer_limit M HM N c (fun n => swap (f n)) (swap g)); auto; [|intro; apply limit].
    intro n. apply (random_through (f n) _ (built_random (Hf n))).
    apply random_pair; [apply random_snd | apply random_fst].
Qed.
