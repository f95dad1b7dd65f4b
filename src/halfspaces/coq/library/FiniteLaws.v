(* What a range and a sample draw, and that each of them draws from a finite list. *)
From Halfspaces Require Export Laws.
From Coq Require Import List.

Definition finite {T} (A : T -> Prop) : Prop := exists l, forall x, A x -> In x l.

Lemma finite_among {T} (a : T) l : finite (draws (among a l)).
Proof. now exists (a :: l). Qed.

Lemma finite_bounded {T} (A : T -> Prop) f : finite A -> bounded_where A f.
Proof.
  intros [l listed]. enough (bounded_where (fun x => In x l) f) as [M f_le] by (exists M; auto).
  clear. induction l as [|a l [M f_le]]; [now exists 0|].
  exists (Rmax (Rabs (f a)) M). intros x [<- | later]; apply Rmax_Rle; auto with real.
Qed.

(** * Ranges *)

(* How many integers there are with a <= k < b. *)
Definition range_size (a b : R) : nat := Z.to_nat (up (- a) - up (- b)).

Lemma in_range_counted a b k : in_range a b k <-> exists n, (n < range_size a b)%nat /\ k = ceil a + INR n.
Proof.
  assert (above : forall c z, c <= IZR z <-> (1 - up (- c) <= z)%Z).
  { intros c z. destruct (archimed (- c)). split; intro below.
    - enough (- up (- c) < z)%Z by lia. apply lt_IZR. rewrite opp_IZR. lra.
    - apply IZR_le in below. rewrite minus_IZR in below. lra. }
  unfold range_size, ceil. split.
  - intros ([z ->] & low%above & high%Rlt_not_le). rewrite above in high.
    exists (Z.to_nat (z - (1 - up (- a)))). split; [lia|]. rewrite INR_IZR_INZ, <- plus_IZR. f_equal. lia.
  - intros (n & few & ->). rewrite INR_IZR_INZ, <- plus_IZR.
    split; [now eexists | split; [|apply Rnot_le_lt]]; rewrite above; lia.
Qed.

Lemma finite_in_range a b : finite (in_range a b).
Proof.
  exists (map (fun n => ceil a + INR n) (seq 0 (range_size a b))). intros k (n & few & ->)%in_range_counted.
  apply (in_map (fun n => ceil a + INR n)), in_seq. lia.
Qed.

Lemma range_size_le a b : INR (range_size a b) <= Rabs a + Rabs b + 1.
Proof.
  unfold range_size. destruct (archimed (- a)), (archimed (- b)), (Z_le_gt_dec 0 (up (- a) - up (- b))).
  - rewrite INR_IZR_INZ, Z2Nat.id, minus_IZR by assumption. split_Rabs; lra.
  - replace (Z.to_nat _) with O by lia. simpl. split_Rabs; lra.
Qed.

Lemma range_size_whole {a b} : whole a -> whole b -> a < b -> INR (range_size a b) = b - a.
Proof.
  assert (up_whole : forall z, up (- IZR z) = (1 - z)%Z).
  { intro z. symmetry. apply tech_up; rewrite minus_IZR; lra. }
  intros [i ->] [j ->] less%lt_IZR. unfold range_size.
  rewrite !up_whole, INR_IZR_INZ, <- minus_IZR. f_equal. lia.
Qed.

Lemma draws_range_counted a b k :
  draws (range a b) k <-> exists n, (n <= range_size a b - 1)%nat /\ k = ceil a + INR n.
Proof.
  cbn [range among draws In]. fold (range_size a b). rewrite in_map_iff. split.
  - intros [<- | (n & <- & few%in_seq)]; [exists O | exists n]; split; simpl; (lia || lra).
  - intros ([|n] & few & ->); [left; simpl; lra | right]. exists (S n). rewrite in_seq. split; [easy | lia].
Qed.

Lemma E_range a b f :
  let n := S (range_size a b - 1) in E (range a b) f = sum_from (ceil a) n f / INR n.
Proof.
  cbn [range among E length sum_over]. fold (range_size a b). rewrite map_length, seq_length.
  cbv zeta. f_equal. induction (range_size a b - 1)%nat as [|n IH].
  - simpl. rewrite !Rplus_0_r. ring.
  - change (sum_from ?c (S (S n)) f) with (sum_from c (S n) f + f (c + INR (S n))).
    rewrite <- IH, seq_S, map_app, Rplus_assoc. f_equal.
    generalize (map (fun n => ceil a + INR n) (seq 1 n)). intro l.
    induction l as [|x l IHl]; cbn [app sum_over]; [simpl | rewrite IHl]; ring.
Qed.

(** * Samples *)

Lemma draws_repeated {T} {D : Law T} {n l} :
  draws (repeated D n) l -> length l = n /\ forall x, In x l -> draws D x.
Proof.
  revert l. induction n as [|n IH]; intro l.
  - now intros [<- | []].
  - intros ([x rest] & [Dx [size drawn]%IH] & ->). simpl in *. split; [congruence|]. intros y [<- | ?]; auto.
Qed.

Lemma sample_is_among {T} {D : Law T} {m S} :
  draws (sample D m) S -> exists a l, S = among a l /\ forall x, In x (a :: l) -> draws D x.
Proof.
  intros ([a l] & [Da [_ drawn]%draws_repeated] & ->). exists a, l. split; [easy|]. intros x [<- | ?]; auto.
Qed.

Lemma finite_sample {T} {D : Law T} {m S} : draws (sample D m) S -> finite (draws S).
Proof. intros (a & l & -> & _)%sample_is_among. apply finite_among. Qed.
