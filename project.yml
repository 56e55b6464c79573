title: spacy-drs-roles
description: >-
  Train a role labeller on the Parallel Meaning Bank, and use it to correct DRS parsers.
  Override a variable with `spacy project run all . --vars.NAME VALUE`.

vars:
  # An address or a folder that holds the public files as OWNER/REPO/COMMIT/PATH.
  data: https://raw.githubusercontent.com
  # Fit each training run into so many steps. 0 keeps each config's own length.
  steps: 0
  # What `all` trains: a config, on the whole role graph (""), "paper-drs-" or "paper-ccg-".
  config: transformer
  corpus: ""
  # The BiLSTM's static vectors: a pipeline's name or path.
  vectors: en_core_web_md
  # VerbNet 3's XML files, for the second teacher.
  verbnet: assets/pmb/nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28/packages/corpora/verbnet3
  # How many of the PMB's unlabelled texts the teachers label for the student.
  taught_texts: 38000
  package: spacy_drs_roles/data
  gpu_id: -1
  # `drs-roles`, in the Python that runs the workflow.
  drs_roles: python -m spacy_drs_roles
  gold: assets/pmb/RikVN/DRS_parsing/190838f9adea2af616eb76156d2e66c8565a6c6e/data/pmb-3.0.0/gold/test.txt
  parsed: assets/pmb/RikVN/Neural_DRS/81bcb26dfcc08f0da999cc7beaa2952f8820860c/output/pmb-3.0.0/en/test/best_opennmt.txt

directories: [assets, corpus, training, results, packages]

workflows:
  all: [fetch, check-all, convert-pmb, train, evaluate, merge, package]
  paper: [fetch, check-paper, convert-pmb, train-bilstm-drs, train-bilstm-ccg, table2]
  results: [fetch, gains, gains-multilingual, prose-scores]
  accurate: [fetch, check-accurate, convert, train-accurate, gains-accurate]
  bundled:
    [fetch, check-bundled, convert, train-verbnet, train-accurate, teach,
     train-student, finish-student, bundle, fit-merger, gains, prose-scores]
  quick: [fetch, check-quick, convert, reteach, train-quick]
  multilingual:
    [fetch, check-multilingual, carry-over, train-multilingual, prune-multilingual,
     bundle-multilingual, fit-multilingual, gains-multilingual]

commands:
  - name: fetch
    help: Fetch the public data and verify its checksums.
    script:
      - ${vars.drs_roles} workflow fetch --source "${vars.data}" -o assets/pmb

  - name: check-all
    help: Check that the workflow `all` has what it needs.
    script:
      - >-
        ${vars.drs_roles} workflow check configs/${vars.config}.cfg --wheel --gpu-id ${vars.gpu_id}

  - name: check-paper
    help: Check that the workflow `paper` has what it needs.
    script:
      - >-
        ${vars.drs_roles} workflow check configs/bilstm.cfg --set "paths.vectors=${vars.vectors}"
        --gpu-id ${vars.gpu_id}

  - name: check-accurate
    help: Check that the workflow `accurate` has what it needs.
    script:
      - ${vars.drs_roles} workflow check configs/accurate.cfg --gpu-id ${vars.gpu_id}

  - name: check-bundled
    help: Check that the workflow `bundled` has what it needs.
    script:
      - >-
        ${vars.drs_roles} workflow check configs/verbnet.cfg configs/accurate.cfg configs/bundled.cfg
        --set "paths.verbnet=${vars.verbnet}" --gpu-id ${vars.gpu_id}

  - name: check-quick
    help: Check that the workflow `quick` has what it needs.
    script:
      - ${vars.drs_roles} workflow check configs/quick.cfg --gpu-id ${vars.gpu_id}

  - name: check-multilingual
    help: Check that the workflow `multilingual` has what it needs.
    script:
      - ${vars.drs_roles} workflow check configs/multilingual.cfg --gpu-id ${vars.gpu_id}

  - name: convert-pmb
    help: Build only the English PMB's sets, which is much quicker.
    script:
      - ${vars.drs_roles} workflow corpus assets/pmb --pmb-only -o corpus
    deps: [assets/pmb]
    outputs: [corpus/train.jsonl, corpus/dev.jsonl, corpus/test.jsonl, corpus/test.spacy]

  - name: convert
    help: Build the training, dev and test sets, under the leakage rules.
    script:
      - ${vars.drs_roles} workflow corpus assets/pmb -o corpus
    deps: [assets/pmb]
    outputs:
      - corpus/train.jsonl
      - corpus/dev.jsonl
      - corpus/test.jsonl
      - corpus/test.spacy
      - corpus/unlabelled.txt
      - corpus/paper-drs-train.jsonl
      - corpus/paper-drs-dev.jsonl
      - corpus/paper-ccg-train.jsonl
      - corpus/paper-ccg-dev.jsonl

  - name: train
    help: Train a labeller.
    script:
      - >-
        ${vars.drs_roles} workflow train configs/${vars.config}.cfg -o training/${vars.config}
        --steps ${vars.steps} --gpu-id ${vars.gpu_id}
        --paths.train corpus/${vars.corpus}train.jsonl --paths.dev corpus/${vars.corpus}dev.jsonl
    deps: ["configs/${vars.config}.cfg", "corpus/${vars.corpus}train.jsonl"]
    outputs: ["training/${vars.config}/model-best"]

  - name: evaluate
    help: Score that labeller's roles on the PMB 4.0.0 test set.
    script:
      - >-
        python -m spacy evaluate training/${vars.config}/model-best corpus/test.spacy
        --gpu-id ${vars.gpu_id} --per-component --output results/labelling.json
    deps: ["training/${vars.config}/model-best", corpus/test.spacy]
    outputs: [results/labelling.json]

  - name: merge
    help: Correct a real parser's output (N18) with that labeller, and score the gain.
    script:
      - >-
        ${vars.drs_roles} merge ${vars.parsed} --text ${vars.gold}.raw
        -m training/${vars.config}/model-best --gpu-id ${vars.gpu_id} -o results/merged.clf
      - ${vars.drs_roles} score results/merged.clf ${vars.gold} --baseline ${vars.parsed}
    deps: ["training/${vars.config}/model-best"]
    outputs: [results/merged.clf]

  - name: package
    help: Package that labeller, with a merger, as a wheel.
    script:
      - ${vars.drs_roles} workflow bundle training/${vars.config}/model-best -o training/pipeline
      - python -m spacy package training/pipeline packages --name drs_roles --build wheel --force
    deps: ["training/${vars.config}/model-best"]
    outputs: [packages]

  - name: train-bilstm-drs
    help: Train the paper's labeller on the DRS-based conversion.
    script:
      - >-
        ${vars.drs_roles} workflow train configs/bilstm.cfg -o training/bilstm-drs
        --steps ${vars.steps} --gpu-id ${vars.gpu_id} --paths.vectors "${vars.vectors}"
    deps: [configs/bilstm.cfg, corpus/paper-drs-train.jsonl]
    outputs: [training/bilstm-drs/model-best]

  - name: train-bilstm-ccg
    help: Train the paper's labeller on the CCG-based conversion.
    script:
      - >-
        ${vars.drs_roles} workflow train configs/bilstm.cfg -o training/bilstm-ccg
        --steps ${vars.steps} --gpu-id ${vars.gpu_id} --paths.vectors "${vars.vectors}"
        --paths.train corpus/paper-ccg-train.jsonl --paths.dev corpus/paper-ccg-dev.jsonl
    deps: [configs/bilstm.cfg, corpus/paper-ccg-train.jsonl]
    outputs: [training/bilstm-ccg/model-best]

  - name: table2
    help: Write the paper's Table 2, beside the published figures.
    script:
      - >-
        ${vars.drs_roles} workflow table2 assets/pmb --gpu-id ${vars.gpu_id}
        --labeller "BiLSTM=training/bilstm-drs/model-best"
        --ccg-labeller "BiLSTM=training/bilstm-ccg/model-best"
        --labeller "bundled model=bundled" -o results/table2.md

  - name: gains
    help: Measure the bundled model's gains on every parser, with paired intervals.
    script:
      - ${vars.drs_roles} workflow gains assets/pmb --split test -o results/gains.md

  - name: prose-scores
    help: Score the bundled model on real prose, beside a dependency parser.
    script:
      - ${vars.drs_roles} workflow prose-scores assets/pmb --split test -o results/prose.md

  - name: train-accurate
    help: Train the accurate labeller.
    script:
      - >-
        ${vars.drs_roles} workflow train configs/accurate.cfg -o training/accurate
        --steps ${vars.steps} --gpu-id ${vars.gpu_id}
    deps: [configs/accurate.cfg, corpus/train.jsonl, corpus/ewt-train.jsonl]
    outputs: [training/accurate/model-best]

  - name: gains-accurate
    help: Fit the merger to the accurate labeller on dev, and measure its gains on test.
    script:
      - >-
        ${vars.drs_roles} workflow fit-merger assets/pmb -m training/accurate/model-best
        -o results/accurate-calibration.json
      - >-
        ${vars.drs_roles} workflow gains assets/pmb -m training/accurate/model-best --split test
        --calibration results/accurate-calibration.json --gpu-id ${vars.gpu_id}
        -o results/gains-accurate.md

  - name: train-verbnet
    help: Train the second teacher, which reads VerbNet.
    script:
      - >-
        ${vars.drs_roles} workflow train configs/verbnet.cfg -o training/verbnet
        --steps ${vars.steps} --gpu-id ${vars.gpu_id} --paths.verbnet "${vars.verbnet}"
    deps: [configs/verbnet.cfg, corpus/train.jsonl, corpus/silver.jsonl]
    outputs: [training/verbnet/model-best]

  - name: teach
    help: Label each set with the teachers, under whatever gold it has. Both label the PMB's texts.
    script:
      - >-
        ${vars.drs_roles} workflow teach training/accurate/model-best
        corpus/ewt-train.jsonl --gpu-id ${vars.gpu_id} -o corpus/taught/ewt
      - >-
        ${vars.drs_roles} workflow teach training/accurate/model-best training/verbnet/model-best
        corpus/unlabelled.txt --limit ${vars.taught_texts} --gpu-id ${vars.gpu_id} -o corpus/taught/short
      - >-
        ${vars.drs_roles} workflow teach training/accurate/model-best training/verbnet/model-best
        corpus/train.jsonl --gpu-id ${vars.gpu_id} -o corpus/taught/pmb
      - >-
        ${vars.drs_roles} workflow teach training/accurate/model-best
        corpus/prose.txt --limit 18000 --gpu-id ${vars.gpu_id} -o corpus/taught/prose
      - >-
        ${vars.drs_roles} workflow teach training/accurate/model-best
        corpus/propbank-examples.jsonl --limit 12000 --gpu-id ${vars.gpu_id} -o corpus/taught/examples
      - >-
        ${vars.drs_roles} workflow teach training/accurate/model-best
        corpus/semcor.jsonl --limit 6000 --gpu-id ${vars.gpu_id} -o corpus/taught/semcor
      - >-
        ${vars.drs_roles} workflow teach training/accurate/model-best
        corpus/wordnet-examples.jsonl --limit 14000 --gpu-id ${vars.gpu_id} -o corpus/taught/wordnet
    deps: [training/accurate/model-best, training/verbnet/model-best]
    outputs: [corpus/taught]

  - name: train-student
    help: Train the small labeller on the gold and the model-labelled texts.
    script:
      - >-
        ${vars.drs_roles} workflow train configs/bundled.cfg -o training/bundled
        --steps ${vars.steps} --gpu-id ${vars.gpu_id}
    deps: [configs/bundled.cfg, corpus/taught]
    outputs: [training/bundled/model-last]

  - name: finish-student
    help: Train it a little further, mostly on the PMB's texts.
    script:
      - >-
        ${vars.drs_roles} workflow train configs/finishing.cfg -o training/finishing
        --steps ${vars.steps} --gpu-id ${vars.gpu_id}
    deps: [configs/finishing.cfg, training/bundled/model-last]
    outputs: [training/finishing/model-last]

  - name: bundle
    help: Replace the package's weights with the student's, and rebuild the merger's lexicon.
    script:
      - >-
        ${vars.drs_roles} workflow bundle training/finishing/model-last -o training/compressed
        --weights ${vars.package}/labeller/model
      - >-
        ${vars.drs_roles} workflow seen corpus/taught corpus/silver.jsonl
        -o ${vars.package}/en/seen.bin
      - ${vars.drs_roles} workflow lexicon assets/pmb -o ${vars.package}/en/lexicon.json

  - name: fit-merger
    help: Fit the merger's default decision to the bundled model, on the parsers' dev outputs.
    script:
      - ${vars.drs_roles} workflow fit-merger assets/pmb -o ${vars.package}/en/calibration.json

  - name: reteach
    help: Label each set with the bundled model, under whatever gold it has.
    script:
      - >-
        python -c "from spacy_drs_roles.pipeline.loading import load_pipeline;
        load_pipeline().to_disk('training/unpruned')"
      - >-
        ${vars.drs_roles} workflow teach training/unpruned
        corpus/train.jsonl --gpu-id ${vars.gpu_id} -o corpus/retaught/pmb
      - >-
        ${vars.drs_roles} workflow teach training/unpruned
        corpus/ewt-train.jsonl --gpu-id ${vars.gpu_id} -o corpus/retaught/ewt
      - >-
        ${vars.drs_roles} workflow teach training/unpruned
        corpus/propbank-examples.jsonl --gpu-id ${vars.gpu_id} -o corpus/retaught/examples
      - >-
        ${vars.drs_roles} workflow teach training/unpruned
        corpus/prose.txt --gpu-id ${vars.gpu_id} -o corpus/retaught/prose
      - >-
        ${vars.drs_roles} workflow teach training/unpruned
        corpus/unlabelled.txt --limit 100000 --gpu-id ${vars.gpu_id} -o corpus/retaught/short
      - >-
        ${vars.drs_roles} workflow teach training/unpruned
        corpus/semcor.jsonl --limit 14000 --gpu-id ${vars.gpu_id} -o corpus/retaught/semcor
      - >-
        ${vars.drs_roles} workflow teach training/unpruned
        corpus/wordnet-examples.jsonl --gpu-id ${vars.gpu_id} -o corpus/retaught/wordnet
    deps: [corpus/train.jsonl]
    outputs: [training/unpruned, corpus/retaught]

  - name: train-quick
    help: Halve the bundled encoder, train it to imitate what it was, and compress it.
    script:
      - >-
        ${vars.drs_roles} workflow prune training/unpruned
        corpus/train.jsonl corpus/ewt-train.jsonl corpus/prose.txt --whole-words
        --heads 6,8,6,5,5,3 --inner-width 640,640,576,512,448,384 -o training/cut
      - >-
        ${vars.drs_roles} workflow train configs/quick.cfg
        --steps ${vars.steps} --gpu-id ${vars.gpu_id} -o training/imitating
      - ${vars.drs_roles} workflow bundle training/imitating/model-last -o training/quick
    deps: [configs/quick.cfg, corpus/retaught]
    outputs: [training/quick]

  - name: carry-over
    help: Rebuild the other languages' lexicons and sets, and carry English labels over translations.
    script:
      - ${vars.drs_roles} workflow translations -o ${vars.package} assets/pmb
      - ${vars.drs_roles} workflow corpus assets/pmb -o corpus
      - ${vars.drs_roles} workflow carry-over assets/pmb -o corpus
    deps: [assets/pmb]
    outputs:
      - corpus/de-model-labelled.jsonl
      - corpus/nl-model-labelled.jsonl
      - corpus/it-model-labelled.jsonl

  - name: train-multilingual
    help: Train the labeller of German, Dutch and Italian.
    script:
      - >-
        ${vars.drs_roles} workflow train configs/multilingual.cfg -o training/multilingual
        --steps ${vars.steps} --gpu-id ${vars.gpu_id}
    deps: [configs/multilingual.cfg, corpus/de-train.jsonl, corpus/it-model-labelled.jsonl]
    outputs: [training/multilingual/model-last]

  - name: prune-multilingual
    help: Make it smaller, and train it again.
    script:
      - >-
        ${vars.drs_roles} workflow prune training/multilingual/model-last
        corpus/de-train.jsonl corpus/nl-train.jsonl corpus/it-train.jsonl
        --heads 6 --inner-width 768 -o training/multilingual-cut
      - >-
        ${vars.drs_roles} workflow train configs/multilingual-pruned.cfg
        -o training/multilingual-pruned --steps ${vars.steps} --gpu-id ${vars.gpu_id}
    deps: [configs/multilingual-pruned.cfg, training/multilingual/model-last]
    outputs: [training/multilingual-pruned/model-last]

  - name: bundle-multilingual
    help: Replace the package's weights for those languages.
    script:
      - >-
        ${vars.drs_roles} workflow bundle training/multilingual-pruned/model-last
        -o training/multilingual/compressed --weights ${vars.package}/labeller/multilingual
      - >-
        ${vars.drs_roles} workflow seen corpus/de-train.jsonl corpus/de-model-labelled.jsonl
        -o ${vars.package}/de/seen.bin
      - >-
        ${vars.drs_roles} workflow seen corpus/nl-train.jsonl corpus/nl-model-labelled.jsonl
        -o ${vars.package}/nl/seen.bin
      - >-
        ${vars.drs_roles} workflow seen corpus/it-train.jsonl corpus/it-model-labelled.jsonl
        -o ${vars.package}/it/seen.bin

  - name: fit-multilingual
    help: Rebuild the merger's lexicons for those languages, and fit its decisions on their dev outputs.
    script:
      - ${vars.drs_roles} workflow lexicon assets/pmb --lang de -o ${vars.package}/de/lexicon.json
      - ${vars.drs_roles} workflow lexicon assets/pmb --lang nl -o ${vars.package}/nl/lexicon.json
      - ${vars.drs_roles} workflow lexicon assets/pmb --lang it -o ${vars.package}/it/lexicon.json
      - ${vars.drs_roles} workflow fit-merger assets/pmb --lang de -o ${vars.package}/de/calibration.json
      - ${vars.drs_roles} workflow fit-merger assets/pmb --lang nl -o ${vars.package}/nl/calibration.json
      - ${vars.drs_roles} workflow fit-merger assets/pmb --lang it -o ${vars.package}/it/calibration.json

  - name: gains-multilingual
    help: Measure the gains in German, Dutch and Italian, with paired intervals.
    script:
      - ${vars.drs_roles} workflow gains assets/pmb --lang de -o results/gains-de.md
      - ${vars.drs_roles} workflow gains assets/pmb --lang nl -o results/gains-nl.md
      - ${vars.drs_roles} workflow gains assets/pmb --lang it -o results/gains-it.md
