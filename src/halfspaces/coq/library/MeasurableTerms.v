(* The functions of Numbers.v are measurable. *)
From Halfspaces Require Export Events.
From Halfspaces Require Import NumberFacts.
From Coq Require Import List.

Section Terms.
Context {W} `{Sigma W}.
Implicit Types (X Y : W -> R) (u v : W -> vector).

(** * Numbers *)

Lemma random_opp X : random X -> random (fun w => - X w).
Proof. apply random_continuous. reg. Qed.

Lemma random_inverse X : random X -> random (fun w => / X w).
Proof.
  intro. apply (random_same (fun w => If (X w <> 0) (/ X w) (/ 0))).
  - intro w. destruct (Req_dec (X w) 0) as [-> | ?]; [apply If_false | apply If_true]; tauto.
  - apply (random_continuous_where Rinv); auto with random.
    intros w ?. apply (continuity_pt_inv id); [reg | trivial].
Qed.

Lemma random_if_le X Y (a b : W -> R) : random X -> random Y -> random a -> random b ->
  random (fun w => if Rle_dec (X w) (Y w) then a w else b w).
Proof.
  intros. apply (random_same (fun w => If (X w <= Y w) (a w) (b w))); [|auto with random].
  intro w. destruct Rle_dec; [now apply If_true | now apply If_false].
Qed.

Lemma random_min X Y : random X -> random Y -> random (fun w => Rmin (X w) (Y w)).
Proof. intros. now apply random_if_le. Qed.

Lemma random_max X Y : random X -> random Y -> random (fun w => Rmax (X w) (Y w)).
Proof. intros. now apply random_if_le. Qed.

Lemma random_ceil X : random X -> random (fun w => ceil (X w)).
Proof.
  intros ?%random_opp. apply (random_up (fun w => - X w) (fun k _ => IZR (1 - k))); auto with random.
Qed.

Lemma event_whole X : random X -> event (fun w => whole (X w)).
Proof. intro. apply event_exists_Z. auto with random. Qed.

Lemma random_exp X : random X -> random (fun w => exp (X w)).
Proof. apply random_continuous, derivable_continuous, derivable_exp. Qed.

Lemma random_sin X : random X -> random (fun w => sin (X w)).
Proof. apply random_continuous, continuity_sin. Qed.

Lemma random_cos X : random X -> random (fun w => cos (X w)).
Proof. apply random_continuous, continuity_cos. Qed.

Lemma random_atan X : random X -> random (fun w => atan (X w)).
Proof. apply random_continuous. intro x. apply derivable_continuous_pt, derivable_pt_atan. Qed.

Lemma random_pow X n : random X -> random (fun w => X w ^ n).
Proof. intro. induction n; cbn [pow]; auto with random. Qed.

Lemma random_sqrt X : random X -> random (fun w => sqrt (X w)).
Proof.
  intro. apply (random_same (fun w => If (0 <= X w) (sqrt (X w)) 0)).
  - intro w. destruct (Rle_dec 0 (X w)); [now apply If_true | rewrite If_false, sqrt_neg_0; lra].
  - apply random_continuous_where; auto using continuity_pt_sqrt with random.
Qed.

Lemma random_ln X : random X -> random (fun w => ln (X w)).
Proof.
  intro. apply (random_same (fun w => If (0 < X w) (ln (X w)) 0)).
  - intro w. unfold ln. destruct Rlt_dec; [now apply If_true | now apply If_false].
  - apply random_continuous_where; auto with random.
    intros w ?. apply derivable_continuous_pt. eexists. now apply derivable_pt_lim_ln.
Qed.

Hint Resolve random_opp random_inverse event_whole random_exp random_atan random_pow random_sqrt random_ln
  : random.

Lemma random_power X Y : random X -> random Y -> random (fun w => X w ** Y w).
Proof.
  intros. apply random_If; [auto with random .. |]. apply random_If; [auto with random | | auto with random].
  apply (random_up Y (fun k w => powerRZ (X w) (k - 1))); [trivial|].
  intro k. destruct (k - 1)%Z; cbn [powerRZ]; auto with random.
Qed.

Lemma random_asin X : random X -> random (fun w => asin (X w)).
Proof.
  intro. unfold asin, Rdiv, Rsqr. repeat apply random_if_le; auto 9 with random.
Qed.

Lemma random_acos X : random X -> random (fun w => acos (X w)).
Proof.
  intro. unfold acos, Rdiv, Rsqr. repeat apply random_if_le; auto 9 with random.
Qed.

(* The points with f x < a have a last one, or else each is below a rational one. *)
Lemma random_increasing (f : R -> R) X :
  (forall x y, x < y -> f x < f y) -> random X -> random (fun w => f (X w)).
Proof.
  intros increasing HX. apply random_number. intro a.
  destruct (classic (exists last, f last < a /\ forall x, last < x -> ~ f x < a))
    as [(last & ? & beyond) | none].
  - apply (event_same (fun w => X w <= last)); [|auto with random].
    split; [intros [?%increasing | ->]; lra | intro; apply Rnot_lt_le; now intros ?%beyond].
  - apply (event_same (fun w => exists q, rational q /\ X w < q /\ f q < a)).
    + split; [intros (q & _ & ?%increasing & ?); lra|]. intro. apply NNPP. intro no_q.
      apply none. exists (X w). split; [trivial|]. intros x (q & ? & ? & ?%increasing)%rational_between ?.
      apply no_q. exists q. repeat split; trivial. lra.
    + apply event_exists_rational. auto with random.
Qed.

Lemma random_erf X : random X -> random (fun w => erf (X w)).
Proof. apply random_increasing, erf_pair. Qed.

Lemma random_Gamma X : random X -> random (fun w => Gamma (X w)).
Proof.
  intro. eapply random_same; [intro w; symmetry; apply Gamma_is|].
  apply (random_limit (fun n w => INR n ** X w * (INR (fact n) * / prod_f_R0 (fun k => X w + INR k) n))).
  intro n. apply random_mult; [auto using random_power with random|].
  apply random_mult, random_inverse; [apply random_const|]. induction n; cbn [prod_f_R0]; auto with random.
Qed.

(** * Sums and quantifiers, which look at their bodies only at countably many places *)

Lemma random_sum X Y (f : W -> R -> R) :
  random X -> random Y -> (forall k, random (fun w => f w k)) -> random (fun w => sum (X w) (Y w) (f w)).
Proof.
  intros.
  apply (random_up (fun w => - X w) (fun i w => sum_from (IZR (1 - i)) (Z.to_nat (i - up (- Y w))) (f w)));
    [auto with random | intro i].
  apply (random_up (fun w => - Y w) (fun j w => sum_from _ (Z.to_nat (i - j)) (f w)));
    [auto with random | intro j].
  induction (Z.to_nat (i - j)); cbn [sum_from]; auto with random.
Qed.

Lemma event_forall_in_range X Y (A : R -> W -> Prop) : random X -> random Y ->
  (forall k, event (A k)) -> event (fun w => forall k, in_range (X w) (Y w) k -> A k w).
Proof.
  intros. apply (event_same (fun w => forall k, whole k -> X w <= k < Y w -> A k w)); [firstorder|].
  apply event_forall_whole. auto with random.
Qed.

(** * Vectors *)

Lemma event_length u n : random u -> event (fun w => length (u w) = n).
Proof. intro Hu. apply (Hu (fun x => length x = n)). do 2 constructor. Qed.

Lemma random_coordinate u i : random u -> random (fun w => nth i (u w) 0).
Proof. intro Hu. apply random_number. intro a. apply (Hu (fun x => nth i x 0 < a)). do 2 constructor. Qed.

Lemma random_vector u :
  (forall n, event (fun w => length (u w) = n)) -> (forall i, random (fun w => nth i (u w) 0)) -> random u.
Proof. intros. apply random_generated. intros ? []; auto using event_below. Qed.

Lemma random_scale X u : random X -> random u -> random (fun w => scale (X w) (u w)).
Proof.
  intros. apply random_vector.
  - intro n. apply (event_same (fun w => length (u w) = n)); [|now apply event_length].
    intro w. unfold scale. now rewrite map_length.
  - intro i. apply (random_same (fun w => X w * nth i (u w) 0)); [|auto using random_coordinate with random].
    intro w. now rewrite <- (map_nth (Rmult (X w))), Rmult_0_r.
Qed.

Lemma random_add u v : random u -> random v -> random (fun w => add (u w) (v w)).
Proof.
  assert (length_add : forall a b, length (add a b) = max (length a) (length b)).
  { induction a; destruct b; cbn; auto. }
  assert (nth_add : forall i a b, nth i a 0 + nth i b 0 = nth i (add a b) 0).
  { induction i; destruct a, b; cbn; auto; lra. }
  intros. apply random_vector.
  - intro n. apply (event_same (fun w => exists i j, length (u w) = i /\ length (v w) = j /\ max i j = n)).
    + intro w. rewrite length_add. split; [intros (i & j & ?); lia | eauto].
    + do 2 (apply event_exists; intro). auto using event_length with random.
  - intro i. eapply random_same; [intro w; apply nth_add | auto using random_coordinate with random].
Qed.

Lemma random_tail u : random u -> random (fun w => tl (u w)).
Proof.
  intro. apply random_vector.
  - intro n. apply (event_same (fun w => exists i, length (u w) = i /\ pred i = n)).
    + intro w. split; [intros (i & <- & <-) | intros <-; eexists; split; trivial]; now destruct (u w).
    + auto using event_length with random.
  - intro i. apply (random_same (fun w => nth (S i) (u w) 0)); [|now apply random_coordinate].
    intro w. now destruct (u w), i.
Qed.

(* A function of a vector is the limit of its values at the vector's first n coordinates. *)
Lemma random_by_prefixes (f : W -> vector -> R) u :
  (forall n, random (fun w => f w (firstn n (u w)))) -> random (fun w => f w (u w)).
Proof.
  apply random_pointwise_limit. intros w e ?. exists (length (u w)). intros n ?.
  now rewrite firstn_all2, R_dist_eq.
Qed.

Lemma random_dot u v : random u -> random v -> random (fun w => dot (u w) (v w)).
Proof.
  intros Hu Hv. apply (random_by_prefixes (fun w a => dot a (v w))). intro n. revert u v Hu Hv.
  induction n as [|n IH]; intros; [apply (random_const 0)|].
  apply (random_same (fun w => nth 0 (u w) 0 * nth 0 (v w) 0 + dot (firstn n (tl (u w))) (tl (v w)))).
  - intro w. destruct (u w), (v w); cbn; rewrite ?firstn_nil; try destruct (firstn n _); cbn; lra.
  - apply random_plus; [auto using random_coordinate with random | apply IH; now apply random_tail].
Qed.

Lemma random_dimension u : random u -> random (fun w => dimension (u w)).
Proof.
  intro Hu. apply (random_by_prefixes (fun _ => dimension)). intro n. revert u Hu.
  induction n as [|n IH]; intros; [apply (random_const 0)|].
  specialize (IH _ (random_tail u Hu)). pose (rest w := dimension (firstn n (tl (u w)))).
  apply (random_same (fun w => If (nth 0 (u w) 0 = 0 /\ rest w = 0) 0 (1 + rest w))).
  - intro w. unfold rest. destruct (u w); [|trivial]. cbn. rewrite firstn_nil. now apply If_true.
  - auto 6 using random_coordinate with random.
Qed.
End Terms.

(* A choice between functions is the function that chooses. *)
Lemma random_If_function {W A B} `{Sigma W} `{Measured A} `{Measured B} (C : W -> Prop) (f g : W -> A -> B) :
  random (fun w a => If (C w) (f w a) (g w a)) -> random (fun w => If (C w) (f w) (g w)).
Proof.
  apply random_same. intro w. extensionality a.
  destruct (classic (C w)); now rewrite ?If_true, ?If_false by trivial.
Qed.
