from regulars.shop.knowledge.taught import TaughtAnswers


def test_each_answer_is_cited_in_its_own_language_by_the_name_that_was_released(open_desk):
    container = open_desk(embeddings="none")._container
    taught = TaughtAnswers(container.home, container.knowledge.pages)
    taught.add(["Do you wrap gifts?"], "Yes, we wrap any gift for free.")
    taught.add(["可以包装吗？"], "可以，礼品包装免费。")
    assert [answer.source for answer in taught.all()] == ["Our staff's answers", "客服解答"]
