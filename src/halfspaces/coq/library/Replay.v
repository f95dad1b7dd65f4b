(* The small steps that a generated proof is made of. No statement depends on this file. *)
From Coq Require Import Machin.
From Halfspaces Require Export Certificate NumberFacts ShowMeasurable Language.

(* A term as written equals its core. *)
Lemma under {T U} {a b : T} (same : a = b) (F : T -> U) : F a = F b.
Proof. now rewrite same. Qed.
Lemma everywhere {T U} {f g : T -> U} : (forall x, f x = g x) -> f = g.
Proof. apply functional_extensionality. Qed.
Lemma forth {A B : Prop} : A = B -> A -> B.
Proof. now intros <-. Qed.
Lemma back {A B : Prop} : A = B -> B -> A.
Proof. now intros <-. Qed.
Lemma both_true {A B : Prop} : A -> B -> A = B.
Proof. intros. now apply propositional_extensionality. Qed.
Lemma If_under {T U} A (a b : T) (F : T -> U) : F (If A a b) = If A (F a) (F b).
Proof. destruct (classic A); [now rewrite !If_true | now rewrite !If_false]. Qed.
Lemma draws_sample_is {T} (D : Law T) m S :
  draws (sample D m) S = (draws (sample D m) S /\ forall z, draws S z -> draws D z).
Proof. apply propositional_extensionality. pose proof (@draws_sample T D m S). tauto. Qed.

Lemma minus_one_times a : -1 * a = - a.
Proof. ring. Qed.
Lemma greater_or_equal a b : (a >= b) = (b <= a).
Proof. apply propositional_extensionality. lra. Qed.

Ltac whole_power := lazymatch goal with
  | |- power ?a (IZR (Zpos ?n)) = _ => etransitivity; [exact (power_pow a (Pos.to_nat n)) | simpl; ring]
  | |- power ?a (IZR (Zneg ?n)) = _ => rewrite power_inverse; f_equal; simpl; ring
  end.
Ltac by_definition := lazymatch goal with
  | |- power _ _ = _ => first [reflexivity | whole_power]
  | |- (_ >= _) = _ => apply greater_or_equal
  | |- @eq Prop _ _ =>
      unfold on_sphere, in_interval, in_radius; apply propositional_extensionality;
      first [tauto | intuition lra]
  | |- _ => rewrite ?minus_one_times; first [reflexivity | lra]
  end.

(* The facts that are built into a question of arithmetic. *)
Lemma at_equal {T} {f g : R -> T} {a b} : f = g -> a = b -> f a = g b.
Proof. now intros <- <-. Qed.
Lemma equivalent {A B : Prop} : A = B -> (A <-> B).
Proof. now intros <-. Qed.
Lemma inverse_cases a : a <> 0 /\ a * / a = 1 \/ a = 0 /\ / a = 0.
Proof. destruct (Req_dec a 0) as [-> | proper]; [right | left]; auto using Rinv_0, Rinv_r. Qed.
Lemma dot_swapped {u v r} : dot v u = r -> dot u v = r.
Proof. now rewrite dot_comm. Qed.
Lemma dot_add_is {u v w r s} : dot u w = r -> dot v w = s -> dot (add u v) w = r + s.
Proof. intros <- <-. apply dot_add. Qed.
Lemma dot_scale_is c {u w r} : dot u w = r -> dot (scale c u) w = c * r.
Proof. intros <-. apply dot_scale. Qed.
Lemma dot_If_is A {u v w r s} : dot u w = r -> dot v w = s -> dot (If A u v) w = If A r s.
Proof. intros <- <-. apply dot_If. Qed.

Lemma pi_between : 3141592 / 1000000 <= PI <= 3141593 / 1000000.
Proof.
  destruct (PI_2_3_7_ineq 4) as [low high].
  unfold sum_f_R0, tg_alt, PI_2_3_7_tg, Ratan_seq in *. simpl in *. lra.
Qed.
Ltac enclose_pi := pose proof pi_between; lra.

Ltac show_chance := first [apply indicator_between | apply mean_between; intro; show_chance].

(* Logic. *)
Lemma or_else {A B : Prop} : (~ A -> B) -> A \/ B.
Proof. tauto. Qed.
Lemma by_cases {A B : Prop} : (A -> B) -> (~ A -> B) -> B.
Proof. tauto. Qed.

Lemma tame_if_same {T} {bounds : Bounds T} (v w : T) : v = w -> tame w -> tame v.
Proof. now intros <-. Qed.

(* A variable that is not in scope is given the value `some`. *)
Ltac some_tame := cbv [some some_function some_number some_vector]; show_bounded.
Ltac some_measurable := cbv [some some_function some_number some_vector some_truth]; show_measurable.

(* A process has its states and its draws in tuples, and a proof has a variable for each part. *)
Lemma by_induction {T S} (p : Process T S) (A : S -> Prop) :
  (forall x, draws (law p) x -> A (first p x)) ->
  (forall s, A s -> forall x, draws (law p) x -> A (next p s x)) ->
  forall s, reachable p s -> A s.
Proof. intros start step s reached. induction reached; auto. Qed.
Lemma of_pairs {T U} (A : T * U -> Prop) : (forall a b, A (a, b)) -> forall p, A p.
Proof. intros each [a b]. apply each. Qed.
Lemma of_joint {T U} (D : Law T) (F : T -> Law U) (A : T * U -> Prop) :
  (forall x, draws D x -> forall y, draws (F x) y -> A (x, y)) -> forall p, draws (joint D F) p -> A p.
Proof. intros each [x y] [one other]. now apply each. Qed.

Ltac unpair := repeat lazymatch goal with |- forall _ : _ * _, _ => refine (of_pairs _ _) end.
Lemma never {T S} (p : Process T S) (A : S -> Prop) : (forall s, A s = False) -> ever p A = 0.
Proof. intro impossible. rewrite (everywhere impossible). apply ever_never. Qed.
Ltac show_never := apply never; unpair; reflexivity.
Ltac spell_always :=
  intro; split; [let each := fresh in intro each; unpair; exact each | cbv beta; auto].
