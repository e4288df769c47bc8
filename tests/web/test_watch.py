"""Stepping through each kind of puzzle."""

from importlib.resources import files

import pytest
from playwright.sync_api import expect

LOGIC_GRID = """Prices: $25, $30, $35
Customers: Alma, Irene, Kurt
Plants: begonia, fern, ivy

1. Irene paid $10 less than Kurt.
2. Alma bought the fern.
3. The ivy cost more than the fern.
"""


def first_step(replay, test):
    steps = enumerate(replay["result"]["steps"], 1)
    return next((position, step) for position, step in steps if test(step))


def test_buttons_and_keys_step_forward_and_back(view):
    visitor = view("watch/gentle")
    page, givens = visitor.page, visitor.values()
    replay = visitor.solve()
    steps, counter = replay["result"]["steps"], page.locator(".counter")
    visitor.button("Step forward").click()
    page.keyboard.press("ArrowRight")
    assert visitor.values() == givens | steps[0]["set"] | steps[1]["set"]
    expect(page.locator(".now")).to_contain_text(steps[1]["text"])
    visitor.button("Step back").click()
    assert visitor.values() == givens | steps[0]["set"]
    page.keyboard.press("End")
    assert visitor.values() == replay["values"]
    page.keyboard.press("Home")
    assert visitor.values() == givens
    page.locator(".steps button").nth(6).click()
    expect(counter).to_have_text(f"7 of {len(steps)}")
    visitor.go(len(steps) - 1)
    visitor.button("Play").click()
    expect(counter).to_have_text("Result")
    expect(visitor.button("Play")).to_be_visible()


@pytest.mark.parametrize("example", ["fiendish", "kenken"])
def test_a_step_shows_its_evidence_and_what_it_strikes_out(view, example):
    visitor = view(f"watch/{example}")
    replay = visitor.solve()
    position, step = first_step(replay, lambda step: "strike" in step and "set" not in step)
    visitor.go(position)
    assert visitor.named(".square.because") == set(step["because"])
    assert visitor.named(".square:has(.struck)") == set(step["strike"])
    for name, digits in step["strike"].items():
        assert visitor.square(name).locator(".struck").all_inner_texts() == digits
    visitor.check_the_look()
    visitor.go(position + 1)
    for name, digits in step["strike"].items():
        left = visitor.square(name).locator(".mark:not(.absent)").all_inner_texts()
        assert set(left).isdisjoint(digits)
        assert replay["values"][name] in visitor.square(name).get_attribute("aria-label")
    visitor.go(len(replay["result"]["steps"]))
    assert visitor.values() == replay["values"]


def test_a_chain_is_drawn_over_the_grid(view):
    visitor = view("watch/fiendish")
    position, step = first_step(visitor.solve(), lambda step: "links" in step.get("detail", {}))
    visitor.go(position)
    nodes = step["detail"]["nodes"]
    assert visitor.named(".square:has(.linked)") == {cell for n in nodes for cell in n["cells"]}
    assert (
        visitor.page.locator(".link.strong").count() and visitor.page.locator(".link.weak").count()
    )
    expect(visitor.page.locator(".legend")).to_contain_text("strong link")
    expect(visitor.page.locator(".notation")).to_have_text(step["detail"]["notation"])


def test_a_node_of_several_cells_is_tied_and_an_x_wings_lines_are_drawn(visit, command, tmp_path):
    givens = "439.......2...8.5.......2....35....65...8.......7.28......4..7.3...9..1...46..5.."
    flags = ("--explain", "--json", "--timeout", 600, "-o", tmp_path / "replay.html")
    (result,) = command("solve", givens, *flags).records
    position = [step["rule"] for step in result["steps"]].index("X-wing chain")
    visitor = visit((tmp_path / "replay.html").as_uri())
    visitor.go(position + 1)
    groups = [n for n in result["steps"][position]["detail"]["nodes"] if len(n["cells"]) > 1]
    assert visitor.page.locator(".overlay .tie").count() == len(groups) > 0
    assert visitor.page.locator(".overlay .wing").count() == 2


def test_a_models_probabilities_stand_beside_the_candidates_with_its_first_mistake(
    visit, command, untrained, tmp_path
):
    puzzle, saved = files("cluewise.web") / "examples/ten-blanks.sdk", tmp_path / "replay.html"
    digits = command("solve", puzzle, "--json").records[0]["solution"]
    solution = {f"r{cell // 9 + 1}c{cell % 9 + 1}": digit for cell, digit in enumerate(digits)}
    flags = ["--with", "transformer", "--model", untrained("sudoku-compact"), "-o", saved]
    (result,) = command("solve", puzzle, *flags, "--explain", "--json").records
    visitor = visit(saved.as_uri())
    page, replay = visitor.page, {"result": result}
    position, step = first_step(replay, lambda step: step["set"].items() - solution.items())
    ((name, digit),) = step["set"].items()
    visitor.button(f"First mistake: step {position}").click()
    expect(page.locator(".now")).to_contain_text(f"has {solution[name]} in {name}, not {digit}")
    assert visitor.named(".square.wrong:has(.badge)") == {name}
    heat = page.get_by_role("grid", name="The model's probabilities")
    chances = step["detail"]["chances"]
    other = max(chances, key=lambda square: len(chances[square]))
    shown = heat.locator(f'[data-name="{other}"]')
    assert shown.locator(".heat:not(.absent)").all_inner_texts() == list(chances[other])
    shown.click()
    expect(page.locator(".inspector h2")).to_have_text(f"The model on {other}")
    assert chances[other][page.locator(".odds th").first.inner_text()] == max(
        chances[other].values()
    )
    visitor.check_the_look()
    visitor.go(position - 1)
    assert not visitor.named(".square.wrong")


@pytest.mark.parametrize(
    ("example", "method"),
    [
        pytest.param("ten-blanks", "nlm", marks=pytest.mark.slow),
        ("kenken", "looped"),
        ("allotments", "transformer"),
    ],
)
def test_a_learned_method_has_a_heat_map(view, example, method):
    visitor = view(f"watch/{example}")
    step = visitor.solve(method)["result"]["steps"][1]
    visitor.go(2)
    assert visitor.named(".square:has(.heat)") | step["set"].keys() == set(
        step["detail"]["chances"]
    )
    visitor.check_the_look()


def test_a_riddles_table_fills_in_with_its_clues_lit(view):
    visitor = view("watch/allotments")
    replay = visitor.solve("deduction")
    position, step = first_step(replay, lambda step: "clue:5" in step["because"])
    visitor.go(position)
    assert visitor.named("li.lit") == {name for name in step["because"] if name.startswith("clue:")}
    assert visitor.values().items() < replay["values"].items()
    visitor.check_the_look()
    visitor.button("Go to the result").click()
    expect(visitor.page.locator(".answer")).to_have_text("Answer: Jun")
    assert visitor.values()["Crop@3"] == "kale"


def test_a_logic_grid_has_a_row_for_each_value_of_its_first_list(view, api):
    visitor = view(f"watch/{api.hold(LOGIC_GRID)}")
    visitor.go(len(visitor.solve()["result"]["steps"]))
    expect(visitor.page.get_by_role("columnheader")).to_have_text(["Prices", "$25", "$30", "$35"])
    assert " ".join(visitor.values().values()) == "Irene Alma Kurt begonia fern ivy"
    visitor.check_the_look()
    first, second = (visitor.square(f"Customers@{row}").bounding_box() for row in (1, 2))
    assert first["x"] == second["x"] and first["y"] < second["y"]


def test_several_solutions_and_none(view, api):
    visitor = view(f"watch/{api.hold('12343412' + '.' * 8)}")
    replay = visitor.solve()
    visitor.page.keyboard.press("End")
    differing = {name for name, _ in replay["values"].items() - replay["other"].items()}
    assert visitor.named(".square.differs:has(.badge)") == differing
    visitor.page.get_by_label("Show the other solution").check()
    assert visitor.values() == replay["other"]
    visitor.check_the_look()
    view(f"watch/{api.hold('11' + '.' * 79)}")
    expect(visitor.page.locator("h1")).to_have_text("9×9 Sudoku")
    visitor.solve()
    expect(visitor.page.locator(".now")).to_contain_text("two 1s")


def test_beliefs_show_each_round_and_each_slots_candidates(view):
    visitor = view("watch/mini")
    page, replay = visitor.page, visitor.solve("beliefs")
    position, step = first_step(replay, lambda step: step["rule"] == "round")
    visitor.go(position)
    letters = [letter for row in step["detail"]["rows"] for letter in row if letter != "#"]
    expect(page.locator(".square .ghost")).to_have_text(letters)
    visitor.square("r3c3").click()
    expect(page.locator(".inspector h2")).to_contain_text("5A")
    visitor.check_the_look()
    visitor.square("r3c3").click()
    expect(page.locator(".inspector h2")).to_contain_text("1D")
    visitor.button("Go to the result").click()
    for clue in replay["layout"]["clues"]:
        page.locator(f'li[data-name="{clue["name"]}"] button').click()
        answer = "".join(replay["values"][name] for name in clue["squares"])
        assert answer in page.locator(".odds th").all_inner_texts()


def test_a_corrected_letter_is_solved_around_and_can_be_undone(view):
    visitor = view("watch/mini")
    before = visitor.solve("beliefs")["values"]
    visitor.square("r1c3").click()
    visitor.page.get_by_label("Correct r1c3 to").fill("q")
    visitor.solve(button="Solve again")
    assert visitor.values()["r1c3"] == "Q" and visitor.values().keys() == before.keys()
    assert visitor.named(".square.corrected:has(.badge)") == {"r1c3"}
    visitor.solve(button="Undo 1 correction")
    assert visitor.values() == before


def test_sweepclip_shows_each_sweep_and_clip(view):
    visitor = view("watch/mini")
    page, replay = visitor.page, visitor.solve("sweepclip")
    position, sweep = first_step(replay, lambda step: step["rule"] == "sweep")
    visitor.go(position)
    assert visitor.values() == sweep["set"]
    visitor.square("r3c1").click()
    expect(page.locator(".replies")).to_contain_text(sweep["detail"]["asked"]["5A"]["reply"])
    position, clip = first_step(replay, lambda step: "clear" in step and step["rule"] == "clip")
    visitor.go(position)
    assert visitor.named(".square.cleared") == set(clip["clear"])
    assert visitor.named("li.lit") >= clip["detail"]["dropped"].keys()
    visitor.check_the_look()


def test_markup_stays_text(view, api, markup, marked_up_riddle):
    visitor = view(f"watch/{api.hold(marked_up_riddle)}")
    page = visitor.page
    visitor.solve()
    page.keyboard.press("ArrowRight")
    for part in (".now", ".clues", ".board"):
        expect(page.locator(part)).to_contain_text(markup)
    visitor.check_the_look()
    clues = f"1A {markup}\n3A b\n1D c\n2D d"
    entered = api.post("crosswords", json={"rows": ["..", ".."], "clues": clues, "title": markup})
    view(f"play/{entered.json()['id']}")
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator(".current")).to_contain_text(markup)
    assert page.title().startswith(markup) and not page.locator("img").count()
