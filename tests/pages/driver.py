"""A visitor to the real pages without a browser, through Streamlit's AppTest.

Its methods are named as in `tests/browser/driver.py`. Each action runs the page to its end, and
fails if the page raises. `within` is the key of a container, such as `card-1`.
"""

import json
import re
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode
from xml.etree.ElementTree import TreeBuilder

from starlette.requests import Request
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from dashboard.server import prefetch
from dashboard.widgets.controls import WORD_JOINER

PATIENCE = 300  # seconds
BUTTONS = ("button", "download_button")
PANELS = ("expander", "popover")
LISTS = ("selectbox", "radio", "button_group", "select_slider", "multiselect", "menu_button")
FIELDS = ("text_input", "text_area", "number_input", "slider")
SWITCHES = ("toggle", "checkbox")
INLINE = ("a", "b", "code", "em", "i", "span", "strong", "sub", "sup")


def app():
    from dashboard.shell import show_page

    show_page()


class Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, dict(attributes))
        if tag in ("br", "hr", "img", "col"):
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def parse(html):
    parser = Parser()
    parser.feed(f"<div>{html}</div>")
    return parser.tree.close()


def text_of(element):
    def pieces(each):
        gap = "" if each.tag in INLINE else " "
        inside = (piece for child in each for piece in (*pieces(child), child.tail or ""))
        return [] if each.tag in ("style", "script") else [gap, each.text or "", *inside, gap]

    return " ".join("".join(pieces(element)).split())


def with_class(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def plain(label):
    """As it reads once its Markdown is rendered."""
    label = re.sub(r":\w+\[(.*?)(?<!\\)\](\{.*?\})?", r"\1", label)
    return re.sub(r"\\(.)", r"\1", label).replace(WORD_JOINER, "").strip()


def label_of(node):
    proto = node.proto.popover if node.type == "popover" else node.proto
    return plain(proto.label)


def best(wanted, labelled):
    """The first with that very label, or else the first whose label has it."""
    found = [each for label, each in labelled if label == wanted]
    found += [each for label, each in labelled if wanted in label]
    assert found, f"No {wanted!r} among {[label for label, _ in labelled]}"
    return found[0]


class Visit:
    def __init__(self, address=""):
        self.load(address)

    # Moving about

    def load(self, address):
        self.app = AppTest.from_function(app, default_timeout=PATIENCE)
        self.go_to(address)

    def reload(self):
        """A new session, from the link."""
        self.load(self.address)

    def go_to(self, address):
        """By a page's path, as the navigation does. With a query, it is as Back does."""
        path, _, query = address.partition("?")
        self.app.query_params = dict(parse_qsl(query, keep_blank_values=True))
        self.app._page_hash = calc_hash(path or "compare")  # `switch_page` takes only files
        self.run()

    def run(self):
        """As a timer would."""
        self.app.run()
        self.check()

    def send(self, node, control, **value):
        """What a browser would. AppTest can't open a panel, or choose an option by its label."""
        assert not getattr(node.proto, "disabled", False), "It is disabled."
        sent = WidgetStates(widgets=[WidgetState(id=control, **value)])
        self.app._run(sent, fragment_id=getattr(node, "_fragment_id", ""))
        self.check()

    def check(self):
        for raised in self.app.exception:
            raise AssertionError("\n".join([*raised.stack_trace, raised.message]))
        if self.has("about-to-learn"):
            self.let_the_expert_learn()

    def let_the_expert_learn(self):
        """As Compare's timer does."""
        self.session.results["may learn"] = True
        self.run()

    @property
    def session(self):
        return self.app.session_state["session"]

    @property
    def path(self):
        """Compare's is empty."""
        return self.session.page

    @property
    def link(self):
        """The query in the address bar."""
        return dict(self.app.query_params)

    @property
    def address(self):
        return f"{self.path}?{urlencode(self.link)}"

    # Reading

    def nodes(self, kinds, within=None):
        tree = self.app.get_by_key(within) if within else self.app
        return [node for node in tree if node.type in kinds]

    def has(self, key):
        return any(getattr(node, "key", None) == key for node in self.app)

    def html(self, within=None):
        """All of the page's `st.html`, as one ElementTree."""
        return parse("".join(node.value for node in self.nodes(["html"], within)))

    def texts(self, style, within=None):
        """Of the elements of a class, such as `wl-note`."""
        return [text_of(each) for each in with_class(self.html(within), style)]

    def text_in(self, within):
        return text_of(self.html(within))

    @property
    def text(self):
        """All but the controls' labels."""
        return self.text_in(None)

    @property
    def answer(self):
        return " ".join(self.texts("wl-answer"))

    @property
    def notices(self):
        return " ".join(self.texts("wl-notice"))

    @property
    def errors(self):
        return " ".join(self.texts("wl-error"))

    def row(self, label, within=None):
        """The figures in a table's row."""
        rows = [row for row in self.html(within).iter("tr") if row[0].get("scope") == "row"]
        named = [(text_of((with_class(row[0], "wl-value") or row)[0]), row) for row in rows]
        cells = best(label, named)[1:]
        return [text_of(value) for cell in cells for value in with_class(cell, "wl-value")]

    def chart(self, key):
        """What the browser is sent to draw it."""
        return json.loads(self.app.get_by_key(key).proto.bytes)

    def traces(self, key):
        traces = json.loads(self.chart(key)["figure"])["data"]
        return [trace for trace in traces if trace.get("name") or not trace.get("fill")]

    def fetch(self, address):
        """What the page offers its scripts by plain HTTP."""
        *_, token, place, text = address.split("/")
        asked = {"token": token, "place": int(place), "text": text}
        return json.loads(prefetch.serve(Request({"type": "http", "path_params": asked})).body)

    def moves_on_offer(self):
        calls = (re.search(r"previewMoves\(\.\.\.(.*)\)\)", n.value) for n in self.nodes(["html"]))
        [call] = filter(None, calls)
        return json.loads(call[1])[0]

    def preview(self, control, reading="", typed=""):
        """Of a move on Compare: the text of its parts, and its figure."""
        [offer] = [each for key, each in self.moves_on_offer().items() if control in key]
        found = self.fetch(offer["ifTyped"] + typed if typed else dict(offer["moves"])[reading])
        return found and (list(map(text_of, parse(found["html"]))), found["figure"])

    def labels(self, kinds=(*BUTTONS, *PANELS, *LISTS, *FIELDS, *SWITCHES), within=None):
        return [label_of(node) for node in self.nodes(kinds, within)]

    def control(self, label, within=None, kinds=(*LISTS, *FIELDS, *SWITCHES, *BUTTONS)):
        """AppTest's own element, with its `value` and `disabled`."""
        return best(label, [(label_of(node), node) for node in self.nodes(kinds, within)])

    def options(self, label, within=None):
        return list(map(plain, self.control(label, within, LISTS).options))

    def chosen(self, label, within=None):
        """The label of the chosen option, or a list of them."""
        node = self.control(label, within, LISTS)
        if isinstance(node.value, list):
            return [plain(node.format_func(each)) for each in node.value]
        return plain(node.format_func(node.value))

    def card(self, slot):
        return f"card-{slot}"

    # Acting

    def press(self, name, within=None):
        button = self.control(name, within, BUTTONS)
        self.send(button, button.id, trigger_value=True)

    def confirm(self, name, saying):
        [dialog] = self.nodes(["dialog"])
        assert saying in text_of(parse("".join(each.value for each in dialog.html)))
        button = best(name, [(label_of(each), each) for each in dialog.button])
        self.send(button, button.id, trigger_value=True)
        assert not self.nodes(["dialog"])

    def enter(self, label, value, within=None):
        """In a box for text or a number, or on a slider of numbers."""
        field = self.control(label, within, FIELDS)
        if field.type == "slider":
            self.send(field, field.id, double_array_value={"data": [value]})
        elif field.type == "number_input":
            self.send(field, field.id, double_value=float(value))
        else:
            self.send(field, field.id, string_value=str(value))

    def toggle(self, label, within=None):
        switch = self.control(label, within, SWITCHES)
        self.send(switch, switch.id, bool_value=not switch.value)

    def select(self, label, option, within=None):
        """In any list, or on a slider of options. Where several can be chosen, it flips the one."""
        node = self.control(label, within, LISTS)
        self.pick(node, best(option, [(plain(each), each) for each in node.options]))

    def choose(self, option, within=None):
        """A segment, pill or radio button, by its own label."""
        nodes = self.nodes(["button_group", "radio"], within)
        self.pick(*best(option, [(plain(o), (node, o)) for node in nodes for o in node.options]))

    def pick(self, node, option):
        if node.type == "menu_button":
            return self.send(node, node.id, string_trigger_value={"data": option})
        if node.type in ("selectbox", "radio"):
            return self.send(node, node.id, string_value=option)
        before = list(map(node.format_func, node.value)) if isinstance(node.value, list) else []
        after = (
            [each for each in before if each != option] if option in before else [*before, option]
        )
        return self.send(node, node.id, string_array_value={"data": after})

    def open_panel(self, title, within=None, *, is_open=True):
        """An expander or a menu. One that doesn't tell the page of its opening is always open."""
        panel = self.control(title, within, PANELS)
        if control := (panel.proto.popover if panel.type == "popover" else panel.proto).id:
            self.send(panel, control, bool_value=is_open)

    def open_card(self, slot):
        """Of Compare's variants, whose slots must run from 1."""
        variants = self.control("Variant to change")
        self.pick(variants, variants.options[slot - 1])
        return self.card(slot)

    def open_measuring(self):
        self.open_panel("Pace, minutes or turns")

    def open_question(self, question, slot=1):
        """Of a variant's house rules."""
        self.open_panel("More rules", self.card(slot))
        self.open_panel(question, self.card(slot))

    def upload(self, label, name, content):
        self.control(label, kinds=["file_uploader"]).upload(name, content)
        self.run()

    def download(self, name, within=None):
        button = self.control(name, within, ["download_button"])
        assert not button.disabled
        data = self.app.session_state["downloads offered"][button.label, button.key]
        return data() if callable(data) else data

    def click_point(self, key, trace, point):
        """`trace` counts all of the figure's."""
        clicked = json.loads(self.chart(key)["figure"])["data"]
        value = {
            name: clicked[trace][name][point]
            for name in ("x", "y", "customdata")
            if name in clicked[trace]
        }
        self.trigger(key, "point", value | {"index": point})

    def trigger(self, key, event, value):
        """As a component's script does."""
        node, sent = self.app.get_by_key(key), json.dumps([{"event": event, "value": value}])
        self.send(node, _make_trigger_id(node.proto.id, "events"), json_trigger_value=sent)
