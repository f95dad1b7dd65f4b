(* The ways to make new events and random numbers from old ones. *)
From Halfspaces Require Export Measurable.

Create HintDb random discriminated.

Definition rational (q : R) : Prop := exists k n, whole k /\ q = k / INR n.

Lemma rational_between a b : a < b -> exists q, rational q /\ a < q < b.
Proof.
  intro gap. destruct (archimed_cor1 (b - a)) as (n & fine & positive%lt_0_INR); [lra|].
  exists (IZR (up (a * INR n)) / INR n). split; [now exists (IZR (up (a * INR n))), n; unfold whole; eauto|].
  pose proof (archimed (a * INR n)). assert (INR n * / INR n = 1) by (field; lra).
  split; apply (Rmult_lt_reg_r (INR n)); trivial; unfold Rdiv; rewrite Rmult_assoc, Rinv_l; nra.
Qed.

Section Events.
Context {W} `{Sigma W}.
Implicit Types (A B : W -> Prop) (X Y : W -> R).

(** * Events *)

Lemma event_same A B : (forall w, A w <-> B w) -> event A -> event B.
Proof. intro. replace B with A; [trivial|]. extensionality w. now apply propositional_extensionality. Qed.

Lemma event_const (C : Prop) : event (fun _ : W => C).
Proof.
  destruct (classic C).
  - apply (event_same (fun _ => True)); [tauto | apply event_all].
  - apply (event_same (fun _ => ~ True)); [tauto | apply event_not, event_all].
Qed.

Lemma event_or A B : event A -> event B -> event (fun w => A w \/ B w).
Proof.
  intros. apply (event_same (fun w => exists n, (match n with O => A | _ => B end) w)).
  - split; [intros [[|n] ?]; auto | intros [?|?]; [now exists 0%nat | now exists 1%nat]].
  - apply event_exists. now intros [|n].
Qed.

Lemma event_implies A B : event A -> event B -> event (fun w => A w -> B w).
Proof.
  intros. apply (event_same (fun w => ~ A w \/ B w)); [intro; tauto | auto using event_or, event_not].
Qed.

Lemma event_and A B : event A -> event B -> event (fun w => A w /\ B w).
Proof.
  intros. apply (event_same (fun w => ~ (A w -> ~ B w))); [intro; tauto|].
  auto using event_implies, event_not.
Qed.

Lemma event_forall (A : nat -> W -> Prop) : (forall n, event (A n)) -> event (fun w => forall n, A n w).
Proof.
  intro each. apply (event_same (fun w => ~ exists n, ~ A n w)).
  - split; [apply not_ex_not_all | firstorder].
  - apply event_not, event_exists. intro n. apply event_not, each.
Qed.

Lemma event_exists_Z (A : Z -> W -> Prop) : (forall k, event (A k)) -> event (fun w => exists k, A k w).
Proof.
  intro each. apply (event_same (fun w => exists m n, A (Z.of_nat m - Z.of_nat n)%Z w)).
  - split; [intros (m & n & ?); eauto|]. intros [k ?]. exists (Z.to_nat k), (Z.to_nat (- k)).
    now replace (_ - _)%Z with k by lia.
  - do 2 (apply event_exists; intro). apply each.
Qed.

Lemma event_exists_rational (A : R -> W -> Prop) :
  (forall q, event (A q)) -> event (fun w => exists q, rational q /\ A q w).
Proof.
  intro each. apply (event_same (fun w => exists k n, A (IZR k / INR n) w)).
  - unfold rational, whole.
    split; [intros (k & n & ?); eauto 8 | intros (q & (? & n & [k ->] & ->) & ?); eauto].
  - apply event_exists_Z. intro k. apply event_exists. intro n. apply each.
Qed.

Lemma event_forall_whole (A : R -> W -> Prop) :
  (forall k, event (A k)) -> event (fun w => forall k, whole k -> A k w).
Proof.
  intro each. apply (event_same (fun w => ~ exists k, ~ A (IZR k) w)).
  - split; [intros none ? [k ->]; apply NNPP; eauto | intros all [k []]; apply all; now exists k].
  - apply event_not, event_exists_Z. intro k. apply event_not, each.
Qed.

(** * Random values in any sigma-algebra *)

Lemma random_same {T} `{Measured T} (X Y : W -> T) : (forall w, X w = Y w) -> random X -> random Y.
Proof. now intros ->%functional_extensionality. Qed.

Lemma random_const {T} `{Sigma T} (a : T) : random (fun _ : W => a).
Proof. intros A _. apply event_const. Qed.
Hint Resolve random_const : core.

Lemma random_id : random (fun w : W => w).
Proof. now intros A. Qed.

Lemma random_generated {T} (basic : (T -> Prop) -> Prop) (X : W -> T) :
  (forall C, basic C -> event (fun w => C (X w))) -> @measurable_map W T _ (generated_by basic) X.
Proof. intros basics C. induction 1; auto using event_all, event_not, event_exists. Qed.

Lemma random_truth A : event A -> random A.
Proof.
  intros HA C _. apply (event_same (fun w => A w /\ C True \/ ~ A w /\ C False)).
  - intro w. destruct (classic (A w)).
    + rewrite (propositional_extensionality (A w) True); tauto.
    + rewrite (propositional_extensionality (A w) False); tauto.
  - auto using event_or, event_and, event_not, event_const.
Qed.

Lemma event_random A : random A -> event A.
Proof. intro HA. apply (HA (fun C => C)). now constructor. Qed.

Lemma random_If {T} `{Sigma T} A (X Y : W -> T) :
  event A -> random X -> random Y -> random (fun w => If (A w) (X w) (Y w)).
Proof.
  intros HA HX HY C HC. apply (event_same (fun w => A w /\ C (X w) \/ ~ A w /\ C (Y w))).
  - intro w. destruct (classic (A w)); [rewrite If_true | rewrite If_false]; tauto.
  - specialize (HX C HC). specialize (HY C HC). auto using event_or, event_and, @event_not.
Qed.

(* A random choice among countably many random values. *)
Lemma random_choice {T} `{Sigma T} (N : W -> Z) (X : Z -> W -> T) :
  (forall k, event (fun w => N w = k)) -> (forall k, random (X k)) -> random (fun w => X (N w) w).
Proof.
  intros HN HX C HC. apply (event_same (fun w => exists k, N w = k /\ C (X k w))).
  - split; [now intros (k & -> & ?) | eauto].
  - apply event_exists_Z. intro k. apply event_and; [apply HN | now apply HX].
Qed.

(** * Random numbers *)

Lemma random_number X : (forall a, event (fun w => X w < a)) -> random X.
Proof. intro rays. apply random_generated. now intros ? []. Qed.

Lemma event_below X a : random X -> event (fun w => X w < a).
Proof. intro HX. apply (HX (fun x => x < a)). do 2 constructor. Qed.

Lemma event_lt X Y : random X -> random Y -> event (fun w => X w < Y w).
Proof.
  intros. apply (event_same (fun w => exists q, rational q /\ X w < q /\ ~ Y w < q)).
  - split; [intros (q & ?); lra | intros (q & ? & ?)%rational_between; exists q; split; [trivial | lra]].
  - apply event_exists_rational. auto using event_and, event_not, event_below.
Qed.

Lemma event_le X Y : random X -> random Y -> event (fun w => X w <= Y w).
Proof. intros. apply (event_same (fun w => ~ Y w < X w)); [intro; lra | auto using event_not, event_lt]. Qed.

Lemma event_eq X Y : random X -> random Y -> event (fun w => X w = Y w).
Proof.
  intros. apply (event_same (fun w => X w <= Y w <= X w)); [intro; lra | auto using event_and, event_le].
Qed.

Lemma random_plus X Y : random X -> random Y -> random (fun w => X w + Y w).
Proof.
  intros. apply random_number. intro a.
  apply (event_same (fun w => exists q, rational q /\ X w < q /\ Y w < a - q)).
  - split; [intros (q & ?); lra | intro].
    destruct (rational_between (X w) (a - Y w)) as (q & ? & ?); [lra|]. exists q. split; [trivial | lra].
  - apply event_exists_rational. auto using event_and, event_below.
Qed.

(* Where f is continuous, f x < a holds on a whole interval with rational ends around x. *)
Lemma random_continuous_where (f : R -> R) A X c : (forall w, A w -> continuity_pt f (X w)) ->
  event A -> random X -> random (fun w => If (A w) (f (X w)) c).
Proof.
  intros continuous HA HX. apply random_number. intro a.
  apply (event_same (fun w => ~ A w /\ c < a \/ A w /\
    exists p, rational p /\ exists q, rational q /\ p < X w < q /\ forall x, p < x < q -> f x < a)).
  - intro w. destruct (classic (A w)) as [Aw | ?]; [rewrite If_true by trivial | rewrite If_false; tauto].
    split; [intros [? | (_ & p & _ & q & _ & ? & ?)]; [tauto | auto] | intro; right; split; [trivial|]].
    destruct (continuous w Aw (a - f (X w))) as (delta & ? & near); [lra|].
    destruct (rational_between (X w - delta) (X w)) as (p & ? & ?); [lra|].
    destruct (rational_between (X w) (X w + delta)) as (q & ? & ?); [lra|].
    exists p. split; [trivial|]. exists q. repeat split; try tauto. intros x ?.
    destruct (Req_dec (X w) x) as [<- | ?]; [trivial|].
    enough (Rabs (f x - f (X w)) < a - f (X w)) by (split_Rabs; lra).
    apply near. repeat split; [trivial|]. cbn. unfold R_dist. split_Rabs; lra.
  - apply event_or; apply event_and; auto using event_not, event_const.
    do 2 (apply event_exists_rational; intro). auto 6 using event_and, event_const, event_lt.
Qed.

Lemma random_continuous (f : R -> R) X : continuity f -> random X -> random (fun w => f (X w)).
Proof.
  intros. apply (random_same (fun w => If True (f (X w)) 0)); [intro; now apply If_true|].
  apply random_continuous_where; auto using event_all.
Qed.

Lemma random_mult X Y : random X -> random Y -> random (fun w => X w * Y w).
Proof.
  intros. pose (half_square x := x * x / 2). pose (less x := - (x * x) / 2).
  apply (random_same (fun w => half_square (X w + Y w) + (less (X w) + less (Y w)))).
  - intro w. unfold half_square, less. field.
  - repeat apply random_plus; apply random_continuous; auto using random_plus; unfold half_square, less; reg.
Qed.

Lemma random_minus X Y : random X -> random Y -> random (fun w => X w - Y w).
Proof. intros. apply random_plus, (random_continuous Ropp); trivial. reg. Qed.

Lemma random_abs X : random X -> random (fun w => Rabs (X w)).
Proof. apply random_continuous, Rcontinuity_abs. Qed.

Lemma event_up X k : random X -> event (fun w => up (X w) = k).
Proof.
  intro. apply (event_same (fun w => IZR k - 1 <= X w < IZR k)).
  - split; [intro; symmetry; apply tech_up; lra | intros <-; pose proof (archimed (X w)); lra].
  - auto using event_and, event_le, event_lt.
Qed.

Lemma random_up {T} `{Sigma T} X (Y : Z -> W -> T) :
  random X -> (forall k, random (Y k)) -> random (fun w => Y (up (X w)) w).
Proof. intro. apply random_choice. auto using event_up. Qed.

Lemma random_indicator A : event A -> random (fun w => indicator (A w)).
Proof. intro. apply random_If; trivial. Qed.

(** * Limits *)

Lemma event_converges (X : nat -> W -> R) :
  (forall n, random (X n)) -> event (fun w => exists l, Un_cv (fun n => X n w) l).
Proof.
  intro HX. apply (event_same (fun w => ~ exists q, rational q /\ ~ (0 < q ->
    exists N, forall n m, (n >= N)%nat -> (m >= N)%nat -> Rabs (X n w - X m w) < q))).
  - split.
    + intro cauchy. destruct (R_complete (fun n => X n w)) as [l ?]; [|eauto].
      intros e (q & ? & ? & ?)%rational_between. apply NNPP. intro far. apply cauchy. exists q.
      split; [trivial|]. intros [N near]; [trivial|]. apply far. exists N. eauto using Rlt_trans.
    + intros [l limit] (q & _ & []). exact (CV_Cauchy _ (exist _ l limit) q).
  - apply event_not, event_exists_rational. intro q. apply event_not, event_implies; [apply event_const|].
    apply event_exists. intro N. do 2 (apply event_forall; intro).
    auto 6 using event_implies, event_const, event_below, random_abs, random_minus.
Qed.

Lemma the_limit_is u l : Un_cv u l -> the_limit u = l.
Proof. intro limit. apply (proj2_sig (describe _)). split; eauto using UL_sequence. Qed.

Lemma limit_below u l a : Un_cv u l ->
  l < a <-> exists q, rational q /\ q < a /\ exists N, forall n, (n >= N)%nat -> u n < q.
Proof.
  intro limit. split.
  - intros (q & ? & ? & ?)%rational_between. exists q. repeat split; trivial.
    destruct (limit (q - l)) as [N near]; [lra|]. exists N. intros n late%near.
    unfold R_dist in late. split_Rabs; lra.
  - intros (q & _ & ? & N & below). apply Rnot_le_lt. intro.
    destruct (limit (l - q)) as [M near]; [lra|].
    specialize (below (N + M)%nat ltac:(lia)). specialize (near (N + M)%nat ltac:(lia)).
    unfold R_dist in near. split_Rabs; lra.
Qed.

Lemma random_limit (X : nat -> W -> R) :
  (forall n, random (X n)) -> random (fun w => the_limit (fun n => X n w)).
Proof.
  intro HX. apply random_number. intro a. pose (converges w := exists l, Un_cv (fun n => X n w) l).
  apply (event_same (fun w => ~ converges w /\ the_number (fun _ => False) < a \/
    converges w /\ exists q, rational q /\ q < a /\ exists N, forall n, (n >= N)%nat -> X n w < q)).
  - intro w. destruct (classic (converges w)) as [yes | no].
    + pose proof yes as [l limit]. rewrite (the_limit_is _ l limit), (limit_below _ l a limit). tauto.
    + unfold the_limit. replace (Un_cv _) with (fun _ : R => False); [tauto|].
      extensionality l. apply propositional_extensionality. split; [tauto | intro; apply no; now exists l].
  - pose proof (event_converges X HX). apply event_or; apply event_and; auto using event_not, event_const.
    apply event_exists_rational. intro q. apply event_and; [apply event_const|].
    apply event_exists. intro N. apply event_forall. auto using event_implies, event_const, event_below.
Qed.

Lemma random_pointwise_limit (X : nat -> W -> R) Y :
  (forall w, Un_cv (fun n => X n w) (Y w)) -> (forall n, random (X n)) -> random Y.
Proof. intros limit HX%random_limit. revert HX. apply random_same. auto using the_limit_is. Qed.
End Events.

#[export] Hint Resolve event_const event_not event_or event_and event_implies event_exists event_forall
  event_lt event_le event_eq random_const random_id random_If random_plus random_mult random_minus random_abs
  random_indicator : random.

(** * Pairs and functions *)

Section Pairs.
Context {T U} `{Sigma T} `{Sigma U}.

Lemma random_fst : random (@fst T U).
Proof.
  intros A HA. apply (event_same (fun p => A (fst p) /\ True)); [tauto|].
  apply generated_basic, (with_sides A (fun _ => True)); auto with random.
Qed.

Lemma random_snd : random (@snd T U).
Proof.
  intros B HB. apply (event_same (fun p => True /\ B (snd p))); [tauto|].
  apply generated_basic, (with_sides (fun _ => True) B); auto with random.
Qed.

Lemma random_pair {W} `{Sigma W} (X : W -> T) (Y : W -> U) :
  random X -> random Y -> random (fun w => (X w, Y w)).
Proof. intros HX HY. apply random_generated. intros ? [A B]. apply event_and; cbn; auto. Qed.
End Pairs.

Section Functions.
Context {W A B} `{Sigma W} `{Measured A} `{Measured B}.

Lemma random_fun (F : W -> A -> B) :
  (forall V (on_V : Sigma V) (h : V -> W) (X : V -> A),
     random h -> random X -> random (fun v => F (h v) (X v))) ->
  random F.
Proof. trivial. Qed.

Lemma random_apply (F : W -> A -> B) (X : W -> A) : random F -> random X -> random (fun w => F w (X w)).
Proof. intro HF. exact (HF W _ _ X random_id). Qed.

Lemma random_call (f : A -> B) (X : W -> A) : measurable f -> random X -> random (fun w => f (X w)).
Proof. intro Hf. apply (random_apply (fun _ => f)), Hf. Qed.
End Functions.

Lemma random_through {V W T} `{Sigma V} `{Sigma W} `{Measured T} (X : W -> T) (h : V -> W) :
  random X -> random h -> random (fun v => X (h v)).
Proof. apply random_after. Qed.

#[export] Hint Resolve random_fst random_snd random_pair : random.
#[export] Hint Extern 2 (random (fun v => ?X (@?h v))) => apply (random_through X h) : random.

Lemma measurable_value {W T} `{Sigma W} `{Measured T} (X : W -> T) w : random X -> measurable (X w).
Proof. intros HX V ?. apply (random_through X (fun _ => w)); auto with random. Qed.

(** * Between sigma-algebras, `measurable` has its usual meaning *)

Theorem measurable_is_map {T U} `{Sigma T} `{Sigma U} (f : T -> U) : measurable f <-> measurable_map f.
Proof.
  split; intro Hf.
  - exact (random_call f _ Hf random_id).
  - intros W ? V ? h X _. now apply random_through.
Qed.

Theorem jointly_measurable {T U Y} `{Sigma T} `{Sigma U} `{Sigma Y} (f : T -> U -> Y) :
  measurable f <-> measurable_map (fun p => f (fst p) (snd p)).
Proof.
  split; intro Hf.
  - exact (random_apply _ _ (random_call f _ Hf random_fst) random_snd).
  - intros W ? V ? _ X _ HX V' ? h X' Hh HX'.
    exact (random_through (fun p => f (fst p) (snd p)) _ Hf (random_pair _ _ (random_through X h HX Hh) HX')).
Qed.
