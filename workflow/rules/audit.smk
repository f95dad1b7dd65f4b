# One job for each file in paper_checks/, which reruns with the files that it imports.
# The build fails last, once all the evidence is written.

from halfspaces.audit import claim_files
from halfspaces.audit.replay import Replayer

with one_line_errors():
    CLAIMS = list(claim_files.files())

CLAIM_RECORD = "results/audit/claims/{claim}.json"
REPLAYED_RECORD = "results/audit/coq/{claim}.json"
REPLAYER = Replayer(REFERENCE / "audit" / "claims.json")


use rule job as check_claim with:
    output:
        record=CLAIM_RECORD,
    log:
        "results/logs/claims/{claim}.log",
    priority: 1  # some are the longest jobs of a short run, and the report waits for all
    params:
        **call(
            "studies.claims.run:check_claim",
            uses=lambda wildcards: [claim_files.files()[wildcards.claim]],
            name=lambda wildcards: wildcards.claim,
            seed=CONFIG.seed,
            effort=CONFIG.audit.effort,
        ),


# The jobs share one folder of compiled files, so each lemma is compiled once.
use rule job as replay_claim with:
    input:
        checked=CLAIM_RECORD,
    output:
        record=REPLAYED_RECORD,
    log:
        "results/logs/coq/{claim}.log",
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        **call("studies.claims.replay:replay_claim", published=REPLAYER.published),
        coq=lambda wildcards: REPLAYER.state,  # so that it runs again once Coq is installed


use rule job as gather_claims with:
    input:
        records=expand(REPLAYED_RECORD if CONFIG.audit.coq else CLAIM_RECORD, claim=CLAIMS),
    output:
        claims="results/audit/claims.json",
        errata="results/audit/errata.md",
    log:
        "results/logs/gather_claims.log",
    params:
        **call("studies.claims.run:gather"),


use rule job as audit_tables with:
    input:
        claims=rules.gather_claims.output.claims,
    output:
        verdicts=table("claims", "Audit"),
        sharp=table("sharp_constants", "Audit"),
        score=table("false_variants", "Audit"),
    log:
        "results/logs/audit_tables.log",
    params:
        **call("studies.claims.show:tables"),


use rule job as audit_figures with:
    input:
        claims=rules.gather_claims.output.claims,
    output:
        bounds=figure("claim_bounds", "Audit"),
        graph=multiext("results/figures/claim_graph", ".png", ".pdf", ".csv"),  # the page on proofs shows it
    log:
        "results/logs/audit_figures.log",
    params:
        **call("studies.claims.show:figures"),


# A test of the checker and not of any claim, so the target `audit` does not wait for it.
use rule job as broken_proofs with:
    output:
        changes="results/audit/broken_proofs.csv",
        table=table("broken_proofs", "Audit"),
    log:
        "results/logs/broken_proofs.log",
    priority: 1
    params:
        **call(
            "studies.claims.broken_proofs:run",
            uses=list(claim_files.files().values()),
            claims=CONFIG.audit.break_proofs_of,
        ),


use rule job as pass_or_fail with:
    input:
        claims="results/audit/claims.json",
        evidence=[rules.gather_claims.output.errata, *rules.audit_tables.output, *rules.audit_figures.output],
    output:
        summary="results/audit/passed.txt",
    log:
        "results/logs/pass_or_fail.log",
    params:
        **call("studies.claims.run:pass_or_fail"),


rule audit:
    input:
        rules.pass_or_fail.input,
        rules.pass_or_fail.output,
        rules.theorem_3_table.output,
