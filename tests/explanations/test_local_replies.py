from emodyn_core.explanations import hub
from emodyn_core.explanations.prompts import sentiment_chat


def test_batched_replies_equal_single_ones(tiny):
    replies = hub.local_replies(*hub.load(tiny("llama", "ForCausalLM"), "AutoModelForCausalLM"))
    chats, budgets = [*map(sentiment_chat, ["a much longer one", "sooo", "fine!!!"])], [9, 3, 6]
    alone = [dict(replies([c], [b]))[0] for c, b in zip(chats, budgets, strict=True)]
    assert all(alone)
    assert dict(replies(chats, budgets)) == dict(enumerate(alone))


def test_a_chat_beyond_the_context_fails_alone(tiny):
    folder = tiny("gpt2", "ForCausalLM", max_position_embeddings=128)
    replies = hub.local_replies(*hub.load(folder, "AutoModelForCausalLM"))
    chats = [*map(sentiment_chat, ["so" * 50, "so" * 15, "so"])]
    found = dict(replies(chats, [12] * 3))
    asked = sum(len(message["content"]) + 1 for message in chats[1])
    assert [len(found[row]) for row in range(3)] == [0, 128 - asked, 12]


def test_a_template_without_a_system_role_still_gets_the_instruction(tiny):
    _, tokeniser = hub.load(tiny("llama", "ForCausalLM"), "AutoModelForCausalLM")
    tokeniser.chat_template = (
        "{{ raise_exception('No') if messages[0].role == 'system' else messages[0].content }}"
    )
    system, user = chat = sentiment_chat("sooo")
    assert hub.prompt_text(tokeniser, chat) == f"{system['content']}\n{user['content']}"
