"""A researcher's own torch model becomes one of ours, or is refused with the cause."""

import pytest
import torch
from safetensors.torch import save_file
from torch import nn

import hstar
from theorem_ledger.checks.check_context import Context, running
from theorem_ledger.fields.heads.words.papers.transformers import without_head
from theorem_ledger.fields.heads.words.trained import saved_encoder

X = [2, 0, 1, 1]


def last(net, u):
    return net.head(net.encoder(u)[:, -1])


def causal(net, u):
    return net.head(net.encoder(u, nn.Transformer.generate_square_subsequent_mask(u.shape[1])))


class Net(nn.Module):
    def __init__(self, route=last, norm=False, classes=1, **options):
        super().__init__()
        torch.manual_seed(0)
        self.embed, self.place, self.route = nn.Embedding(3, 4), nn.Embedding(4, 4), route
        layer = nn.TransformerEncoderLayer(4, 2, 6, **{"batch_first": True} | options)
        self.encoder = nn.TransformerEncoder(layer, 2, nn.LayerNorm(4) if norm else None, False)
        self.head = nn.Linear(4, classes)
        for parameter in self.parameters():
            nn.init.normal_(parameter, std=0.7)

    def forward(self, tokens):
        return self.route(self, self.embed(tokens) + self.place.weight[: tokens.shape[1]])


def agree(net, model, x):
    theirs = net.eval()(torch.tensor([x]))[0]
    ours = hstar.run(model, x)[-1]
    ours = list(map(float, ours if isinstance(ours, list) else [ours]))
    return ours == pytest.approx((theirs[-1] if theirs.ndim == 2 else theirs).tolist(), abs=1e-4)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"route": causal, "norm_first": True, "norm": True, "classes": 3, "layer_norm_eps": 0.1},
        {"route": lambda m, u: m.head(m.encoder(2 * u.transpose(0, 1))[-1]), "batch_first": False},
        {"bias": False},
    ],
)
def test_an_encoder_becomes_an_exact_model(options):
    net = Net(**options)
    with torch.inference_mode():
        model = hstar.from_encoder(net, 3, 4)
    assert net.training
    assert all(agree(net, model, X[:n]) for n in (1, 3, 4))


def test_a_length_that_the_module_treats_otherwise_is_refused():
    model = hstar.from_encoder(Net(lambda m, u: last(m, u * u.shape[1])), 3, 4)
    with pytest.raises(ValueError, match="does not treat 3 tokens"):
        hstar.run(model, X[:3])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"activation": "gelu"}, "only the activation ReLU"),
        ({"route": lambda m, u: m.head(m.encoder(u).mean(1))}, "pooling"),
        ({"route": lambda m, u: last(m, u).sigmoid()}, "away from"),
        ({"route": lambda m, u: last(m, u.cumsum(1))}, "away from"),
        ({"route": lambda m, u: m.head(m.encoder(u, torch.eye(4) > 0))}, "must be causal"),
        ({"route": lambda m, u: m.head(m.encoder(u, None, u[..., 0] > 0))}, "a padding mask"),
        ({"route": lambda m, u: m.head(m.encoder(u).detach())}, "detached"),
        ({"route": lambda m, u: 1e-9 * (9 * last(m, u)).cos()}, "away from"),
        ({"route": lambda m, u: m.head(u)}, "calls no nn.TransformerEncoderLayer"),
    ],
)
def test_another_architecture_is_refused(options, cause):
    with pytest.raises(hstar.OutsideTheory, match=cause):
        hstar.from_encoder(Net(**options), 3, 4)


def test_a_ledger_reads_safetensors(tmp_path):
    net = Net(causal, norm=True, norm_first=True)
    save_file(net.state_dict(), tmp_path / "net.safetensors")
    (tmp_path / "cut.safetensors").write_bytes((tmp_path / "net.safetensors").read_bytes()[:-9])
    parts = 2, "embed", "head", "place"
    with running(Context(folder=tmp_path)):
        model = saved_encoder("net.safetensors", *parts, "encoder.norm", "causal", True)
        assert agree(net, model, X)
        for file, given, cause in [
            ("net", parts, "no place: encoder.norm"),
            ("net", (2, "embed", "out"), "no tensor out.weight"),
            ("net", (3, *parts[1:], "encoder.norm"), "cannot share a width"),
            ("cut", parts, "not an intact"),
            ("absent", parts, "No such file"),
        ]:
            with pytest.raises(ValueError, match=cause):
                saved_encoder(f"{file}.safetensors", *given)


def test_a_head_that_is_taken_out_leaves_the_bias_of_its_layer():
    net = Net()
    ablated = without_head(hstar.from_encoder(net, 3, 4), 1, 1)
    net.encoder.layers[0].self_attn.out_proj.weight.data[:, :2] = 0
    assert agree(net, ablated, X)
