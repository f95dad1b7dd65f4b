(* Means are measurable, and so are the laws that Laws.v builds. *)
From Halfspaces Require Export Extension.
From Coq Require Import List.

Section Parts.
Context {T} `{Measured T}.

Theorem random_mean {W} `{Sigma W} (D : W -> Law T) (f : W -> T -> R) :
  random D -> random f -> random (fun w => E (D w) (f w)).
Proof. intros (_ & _ & means). exact (means W _ _ f random_id). Qed.

Lemma measurable_distribution (D : Law T) : measurable D -> distribution D.
Proof. intro HD. apply (HD R _), 0. Qed.

Lemma measurable_draws {D : Law T} {x} : measurable D -> draws D x -> measurable x.
Proof. intro HD. apply (HD R _), 0. Qed.
End Parts.

Lemma measurable_apply {A B} `{Measured A} `{Measured B} (f : A -> B) a :
  measurable f -> measurable a -> measurable (f a).
Proof. intros Hf Ha W ?. apply (random_call f (fun _ => a)); auto. Qed.

(** * Images and independent pairs *)

Theorem random_image {W T U} `{Sigma W} `{Measured T} `{Measured U} (g : W -> T -> U) (D : W -> Law T) :
  random g -> random D -> random (fun w => image (g w) (D w)).
Proof.
  intros Hg (laws & members & means). split; [|split].
  - intro w. destruct (laws w) as [V ? M X ? ? ? same].
    apply (law_of _ V _ M (fun v => g w (X v))); cbn; eauto.
    + apply random_call; [now apply measurable_value | trivial].
    + intros f Bf. now apply same, bounded_image.
  - intros w ? (x & ? & ->). apply measurable_apply; [now apply measurable_value | eauto].
  - intros V ? h f Hh Hf. apply (means V _ h (fun v x => f v (g (h v) x)) Hh).
    intros V' ? h' X Hh' HX. apply Hf, (Hg V' _ (fun v => h (h' v))); trivial.
    exact (random_after h h' Hh Hh').
Qed.

Theorem random_combined {W T U Y} `{Sigma W} `{Measured T} `{Measured U} `{Measured Y}
    (g : T -> U -> Y) (A : W -> Law T) (B : W -> Law U) :
  measurable g -> random A -> random B ->
  random (fun w => image (fun p => g (fst p) (snd p)) (joint (A w) (fun _ => B w))).
Proof.
  intros Hg HA HB. pose proof HA as (laws_A & members_A & _). pose proof HB as (laws_B & members_B & _).
  split; [|split].
  - intro w. destruct (laws_A w) as [V ? M X ? ? in_A same_A], (laws_B w) as [V' ? N X' ? ? in_B same_B].
    apply (law_of _ (V * V') _ (joint M (fun _ => N)) (fun p => g (X (fst p)) (X' (snd p)))).
    + now apply product_additive.
    + apply (random_apply (fun p => g (X (fst p)))); [apply random_call|];
        auto with random.
    + intros [v v'] [? ?]. exists (X v, X' v'). cbn in *. auto.
    + intros f Bf%bounded_image. cbn. pose proof (bounded_outer Bf) as outer. cbn in outer.
      rewrite same_A by trivial. apply E_ext; [destruct outer as [c ?]; exists c; auto|].
      intros v ?. apply same_B, (bounded_inner Bf). auto.
  - intros w ? ([a b] & [? ?] & ->). apply (measurable_apply (g a)); [apply (measurable_apply g)|]; eauto.
  - intros V ? h f Hh Hf. cbn [E image joint fst snd].
    apply random_mean; [now apply random_through|]. apply random_fun. intros V1 ? h1 a Hh1 Ha.
    apply random_mean; [repeat (apply random_through; trivial)|]. apply random_fun. intros V2 ? h2 b Hh2 Hb.
    apply (random_apply (fun v => f (h1 (h2 v)))); [repeat (apply random_through; trivial)|].
    apply (random_apply (fun v => g (a (h2 v)))); [apply random_call|]; auto with random.
Qed.

(* A random choice among countably many laws. *)
Lemma random_up_law {W T} `{Sigma W} `{Measured T} (X : W -> R) (D : Z -> W -> Law T) :
  random X -> (forall k, random (D k)) -> random (fun w => D (up (X w)) w).
Proof.
  intros HX HD. split; [|split]; [intro w; apply (HD (up (X w))) .. |]. intros V ? h f Hh Hf.
  apply (random_up (fun v => X (h v)) (fun k v => E (D k (h v)) (f v))); [now apply random_through|].
  intro k. now apply (HD k).
Qed.

(** * Uniform laws on lists *)

Lemma among_additive {T} `{Sigma T} (a : T) l : countably_additive (among a l).
Proof.
  intros A _ shrinks empty. unfold P. cbn [E among]. rewrite <- (Rmult_0_l (/ INR (length (a :: l)))).
  apply CV_mult; [|apply constant_converges].
  induction (a :: l) as [|x ? IH]; cbn [sum_over]; [apply constant_converges|].
  rewrite <- (Rplus_0_r 0). apply CV_plus; auto using indicator_vanishes.
Qed.

Section Lists.
Context {T} `{Sigma T}.

(* Within this file, a random list has a fixed length and random members. *)
Inductive listed {W} `{Sigma W} : (W -> list T) -> Prop :=
  | listed_nil : listed (fun _ => nil)
  | listed_cons X L : random X -> listed L -> listed (fun w => X w :: L w).

#[local, refine] Instance measured_list : Measured (list T) := { random W _ L := listed L }.
Proof. intros V W ? ? L h HL Hh. induction HL; constructor; auto with random. Defined.

Lemma measurable_list (l : list T) : measurable l.
Proof. intros W ?. induction l; [constructor | apply (listed_cons (fun _ => a)); auto with random]. Qed.

Lemma measurable_cons : measurable (@cons T).
Proof.
  intros W ? V ? _ X _ HX V' ? h L Hh HL. apply (listed_cons (fun v => X (h v))); auto with random.
Qed.

Lemma random_among {W} `{Sigma W} (X : W -> T) (L : W -> list T) :
  random X -> random L -> random (fun w => among (X w) (L w)).
Proof.
  intros HX HL. split; [|split].
  - intro w. apply (law_of _ T _ (among (X w) (L w)) (fun x => x)); auto using @among_additive with random.
  - intros w x _ V ?. apply random_const.
  - intros V ? h f Hh Hf. cbn [E among].
    enough (forall L, listed L -> random (fun v => sum_over (L (h v)) (f v)) /\
                                  random (fun v => INR (length (L (h v))))) as sums.
    { destruct (sums _ (listed_cons X L HX HL)). apply random_mult, random_inverse; trivial. }
    induction 1 as [|Y L' ? _ [? ?]]; cbn [sum_over length]; split; try apply random_const.
    + apply random_plus; [apply (random_apply f)|]; auto with random.
    + eapply random_same; [intro v; symmetry; apply S_INR | auto with random].
Qed.

Lemma measurable_among : measurable (@among T).
Proof. intros W ? V ? _ X _ HX V' ? h L Hh HL. apply random_among; auto with random. Qed.

Lemma measurable_among_list (a : T) l : measurable (among a l).
Proof.
  intros W ?. apply (random_among (fun _ => a) (fun _ => l)); [apply random_const | apply measurable_list].
Qed.

Lemma random_repeated {W} `{Sigma W} (D : W -> Law T) n : random D -> random (fun w => repeated (D w) n).
Proof.
  intro HD. induction n as [|n IH]; [|exact (random_combined cons _ _ measurable_cons HD IH)].
  cbn [repeated]. split; [|split].
  - intros _. apply (law_of _ R _ (among 0 nil) (fun _ => nil)); cbn; auto using @among_additive, @listed_nil.
  - intros. apply measurable_list.
  - intros V ? _ f _ Hf. pose proof (random_apply f _ Hf listed_nil).
    cbn [E among sum_over]. unfold Rdiv. auto with random.
Qed.

Theorem random_sample {W} `{Sigma W} (D : W -> Law T) (m : W -> R) :
  random D -> random m -> random (fun w => sample (D w) (m w)).
Proof.
  intros HD Hm. apply (random_up_law (fun w => - m w) (fun k w =>
    image (fun p => among (fst p) (snd p)) (joint (D w) (fun _ => repeated (D w) (Z.to_nat (- k)))))).
  - now apply random_opp.
  - intro k. apply (random_combined among); auto using measurable_among, random_repeated.
Qed.
End Lists.

Theorem random_range {W} `{Sigma W} (a b : W -> R) :
  random a -> random b -> random (fun w => range (a w) (b w)).
Proof.
  pose (between i j :=
    among (IZR (1 - i)) (map (fun n => IZR (1 - i) + INR n) (seq 1 (Z.to_nat (i - j) - 1)))).
  intros ?%random_opp ?%random_opp.
  apply (random_up_law (fun w => - a w) (fun i w => between i (up (- b w)))); [trivial | intro i].
  apply (random_up_law (fun w => - b w) (fun j _ => between i j)); [trivial | intro j].
  apply measurable_among_list.
Qed.
