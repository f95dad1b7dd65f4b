(* Everything that a printed statement can mention. These files, and no others, fix what it means. *)
From Halfspaces Require Export Numbers Erf Gamma Laws Measurable Premises Processes.
