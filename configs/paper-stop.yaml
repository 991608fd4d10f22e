# `paper`, except that for an Unknown statement the selectors learn to derive all that follows and
# only then stop. As published they stop at once, and so must guess what can be proved.
#   fairr train paper-stop --out runs/paper-stop --archive proofwriter-dataset-V2020.12.3.zip
# Needs what `paper` needs, its 60 GB of disk too, and more time: the selectors have more examples.
extends: paper

rule_selector: {examples: paper_exhaustive}
fact_selector: {examples: paper_exhaustive}
