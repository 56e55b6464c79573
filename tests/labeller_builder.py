"""A tiny encoder and a few gold documents, for tests that train."""

from pathlib import Path

from spacy.training import Example

from spacy_drs_roles.pipeline.docs import to_doc
from spacy_drs_roles.srl.frames import Argument, Frame
from spacy_drs_roles.srl.tokens import from_words

# Words, then each argument as (predicate, role, head, start, end).
DOCUMENTS = [
    ("Ida sold the boat .", [(1, "Agent", 0, 0, 1), (1, "Theme", 3, 2, 4)]),
    ("The dog ran to New~York .", [(2, "Theme", 1, 0, 2), (2, "Destination", 4, 3, 5)]),
    ("Omar saw the post~office .", [(1, "Experiencer", 0, 0, 1), (1, "Stimulus", 3, 2, 4)]),
    ("Hello !", []),
]


def gold_labellings():
    for words, arguments in DOCUMENTS:
        labelling = from_words(words.split())
        if arguments:
            frame = Frame(arguments[0][0], tuple(Argument(*one[1:]) for one in arguments))
            labelling.frames = [frame]
        labelling.tags = {"concept": [token.lower() for token in labelling.tokens]}
        yield labelling


def gold_examples(nlp):
    return [Example(nlp.make_doc(one.text), to_doc(one, nlp.vocab)) for one in gold_labellings()]


def save_tiny_bert(folder):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = {word for text, _ in DOCUMENTS for word in text.lower().replace("~", " ").split()}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "##s", *sorted(words)]
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=2, **sizes)
    BertModel(config).save_pretrained(folder)
    return str(folder)


def save_tiny_roberta(folder):
    import torch
    from transformers import RobertaConfig, RobertaModel, RobertaTokenizer

    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", "I", *"abcdefghijklmnopqrstuvwxyz"]
    vocab = {piece: i for i, piece in enumerate(pieces)}
    RobertaTokenizer(vocab=vocab, merges=[]).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    config = RobertaConfig(vocab_size=len(pieces), num_hidden_layers=2, **sizes)
    RobertaModel(config).save_pretrained(folder)
    return str(folder)


def save_verbnet(folder):
    """One made-up class in VerbNet's format, with a subclass."""
    (Path(folder) / "deal-13.1.xml").write_text(
        """<VNCLASS ID="deal-13.1">
        <MEMBERS><MEMBER name="sell"/></MEMBERS>
        <THEMROLES><THEMROLE type="Agent"/></THEMROLES>
        <FRAMES><FRAME><SYNTAX><NP value="Agent"/><VERB/></SYNTAX></FRAME></FRAMES>
        <SUBCLASSES><VNSUBCLASS ID="deal-13.1-1">
          <MEMBERS><MEMBER name="rent"/></MEMBERS>
          <THEMROLES><THEMROLE type="Asset"/></THEMROLES>
        </VNSUBCLASS></SUBCLASSES></VNCLASS>"""
    )
    return str(folder)


def roles(doc):
    return [
        (frame.predicate.text, argument.role, argument.head.text, argument.span.text)
        for frame in doc._.frames
        for argument in frame.arguments
    ]
