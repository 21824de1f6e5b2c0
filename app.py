"""The dashboard's navigation, access and routes. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from emodyn_core import demo
from pages.common.access import Gate
from pages.common.demo.gate import DemoGate
from pages.common.failures import show_failure
from pages.common.frame import run_page
from pages.common.labelling.routes import ROUTES
from pages.common.starting import warm_up

PAGES = {
    "": [("corpus/home", "Home", "home")],
    "Text": [
        ("corpus/upload", "Upload", "upload_file"),
        ("corpus/lexicons", "Lexicons", "dictionary"),
        ("corpus/coverage", "Lexicon coverage", "donut_small"),
        ("dynamics/trajectories", "Trajectories", "show_chart"),
        ("dynamics/checks", "Checks", "fact_check"),
        ("dynamics/compare", "Compare", "compare_arrows"),
        ("dynamics/large_results", "Large results", "database"),
    ],
    "Annotation": [
        ("annotation/new_study", "New study", "add_task"),
        ("annotation/studies", "Studies", "groups"),
        ("annotation/agreement", "Agreement", "handshake"),
        ("annotation/vote", "Majority vote", "how_to_vote"),
    ],
    "Language": [
        ("language/lengthening", "Lengthening", "text_increase"),
        ("language/explanations", "Explanations", "highlight"),
        ("language/hashtags", "Hashtags", "tag"),
        ("language/vectors", "Word vectors", "scatter_plot"),
        ("language/classifier", "Emotion classifier", "model_training"),
        ("language/sarcasm", "Sarcasm", "theater_comedy"),
    ],
}


def main() -> None:
    sections = {
        section: [
            st.Page(f"pages/{path}.py", title=title, icon=f":material/{icon}:")
            for path, title, icon in pages
        ]
        for section, pages in PAGES.items()
    }
    run_page(sections)


app = st.App(
    main,
    routes=ROUTES,
    lifespan=warm_up,
    middleware=[Middleware(DemoGate if demo.is_on() else Gate)],
    on_script_error=show_failure,
)
