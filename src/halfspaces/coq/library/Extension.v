(* Every probability measure gives a measurable law, once its means are extended to unbounded functions. *)
From Halfspaces Require Export MonotoneClass MeasurableTerms.

Definition clamp (c y : R) : R := Rmax (- Rabs c) (Rmin (Rabs c) y).

Lemma clamp_at_most {T} c (f : T -> R) : at_most (Rabs c) (fun x => clamp c (f x)).
Proof. intro x. unfold clamp, Rmax, Rmin. repeat destruct Rle_dec; split_Rabs; lra. Qed.

Lemma clamp_within c y : Rabs y <= c -> clamp c y = y.
Proof. intro. unfold clamp, Rmax, Rmin. repeat destruct Rle_dec; split_Rabs; lra. Qed.

Lemma random_clamp {W} `{Sigma W} c (X : W -> R) : random X -> random (fun w => clamp c (X w)).
Proof. intro. apply random_max, random_min; auto with random. Qed.

(* For an integrable function, this is its integral. *)
Definition limit_of_means {T} (D : Law T) (f : T -> R) : R :=
  the_limit (fun n => E D (fun x => clamp (INR n) (f x))).

Lemma limit_of_bounded_means {T} (D : Law T) f : bounded D f -> limit_of_means D f = E D f.
Proof.
  intro Bf. pose proof Bf as [c f_le]. assert (exists N, c <= INR N) as [N ?].
  { exists (Z.to_nat (up c)). rewrite INR_IZR_INZ. apply (Rle_trans _ (IZR (up c))), IZR_le; [|lia].
    apply Rlt_le, archimed. }
  apply the_limit_is, (eventually_constant _ _ N). intros n ?%le_INR. symmetry. apply E_ext; [trivial|].
  intros x ?%f_le. rewrite clamp_within; lra.
Qed.

Definition extended {T} (D : Law T) : Law T.
Proof.
  refine {| draws := draws D; E := limit_of_means D |}; intros;
    rewrite !limit_of_bounded_means by (unfold bounded; auto using bounded_const, bounded_plus, bounded_mult).
  - apply E_const.
  - now apply E_plus.
  - now apply E_scale.
  - now apply E_positive.
Defined.

Lemma E_extended {T} (D : Law T) f : bounded D f -> E (extended D) f = E D f.
Proof. apply limit_of_bounded_means. Qed.

Theorem measurable_extended {T} `{Sigma T} (D : Law T) : countably_additive D -> measurable (extended D).
Proof.
  intros additive W ?. split; [|split].
  - intros _. exact (law_of (extended D) T _ D _ additive random_id (fun _ drawn => drawn) (E_extended D)).
  - intros _ x _ V ?. apply random_const.
  - intros V ? _ f _ Hf. apply (random_limit (fun n v => E D (fun x => clamp (INR n) (f v x)))). intro n.
    eapply (random_inner D additive _ (fun p => clamp (INR n) (f (fst p) (snd p)))); [|apply clamp_at_most].
    apply random_clamp, Hf; [apply random_fst | apply random_snd].
Qed.
