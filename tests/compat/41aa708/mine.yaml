extends: smoke-steps

rule_selector: {steps: 0, network: {width: 6, layers: 1, feed_forward: 8}}
fact_selector: {steps: 0, network: {width: 6, layers: 1, feed_forward: 8}}
composer: {steps: 400, dev_every: 1000, network: &t5 {width: 6, head_width: 2, feed_forward: 8}}
reader: {steps: 60, dev_every: 1000, corpus: 0, dev_batches: 1, network: *t5}
