"""The console, in real Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright
from support.programs import require_program

expect.set_options(timeout=20_000)
KEY = "key-for-the-console"


@pytest.fixture(scope="module")
def server(serve, factory_router, tmp_path_factory):
    with serve("--data-dir", tmp_path_factory.mktemp("console"), MTROUTER_API_KEY=KEY) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    program = require_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, server):
    """At a phone's width. No script may fail, nothing may come from elsewhere, and nothing may overflow."""
    page, errors = browser.new_page(locale="zh-CN", viewport={"width": 375, "height": 700}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: request.url.startswith(str(server.base_url)) or errors.append(request.url))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(str(server.base_url))
    page.get_by_label("请输入访问密钥").fill(KEY)
    page.get_by_role("button", name="进入").click()
    yield page
    assert not errors
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.close()


def submit_request(page, text):
    page.locator("#ask-page input").first.fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("article strong").first).to_have_text(text)
    return page.locator("article").first


def click_button(container, name):
    container.get_by_role("button", name=name).first.click()


def test_request_shows_its_answer_chart_and_routing_reason(page):
    card = submit_request(page, "给硫酸比个价")
    expect(card).to_contain_text("宏泰化工最低")
    expect(card.locator(".bar")).to_have_count(3)
    expect(card).to_contain_text("price_compare: ")
    with page.expect_download() as report:
        click_button(card, "Excel")
    assert report.value.path().read_bytes().startswith(b"PK")
    click_button(submit_request(page, "轴承还剩多少"), "6308轴承")
    expect(page.locator("article").first).to_contain_text("还有 6 个")


def test_plan_shows_its_steps_and_is_approved_from_another_page(page):
    card = submit_request(page, "把磷酸一铵的成本降低5%")
    expect(card.locator(".steps .done").first).to_be_visible()
    page.get_by_role("link", name="审批 1").click()
    click_button(page.locator("#approvals-page"), "确认执行")
    expect(page.locator("#approvals-page")).to_contain_text("结果显示可达")
    page.get_by_role("link", name="提问").click()
    expect(page.locator("#ask-page article")).to_contain_text("结果显示可达")
    page.get_by_role("link", name="记录").click()
    expect(page.locator("#history-page summary").first).to_contain_text("已完成 把磷酸一铵")


def test_approval_shows_its_new_values_without_scrolling(page):
    card = submit_request(page, "采购5吨硫酸")
    expect(card.get_by_role("cell", name="宏泰化工")).to_be_visible()
    assert card.locator(".scroll").evaluate("table => table.scrollWidth <= table.clientWidth")
    click_button(card, "取消")
    expect(card).to_contain_text("已取消，未执行 采购物料 (物料: 硫酸")


def test_correction_applies_and_is_rolled_back(page):
    card = submit_request(page, "摸一下尿素的底牌")
    click_button(card, "理解错了")
    card.get_by_text("其他工具，或修改参数").click()
    card.get_by_label("工具").select_option("price_compare")
    card.get_by_label("物料", exact=True).fill("尿素")
    click_button(card, "保存并重试")
    expect(page.locator("article").first).to_contain_text("尿素有 2 家报价")
    click_button(card := submit_request(page, "库存预警"), "理解错了")
    click_button(card, "不该执行任何操作")
    expect(card).to_contain_text("已记住")
    page.get_by_role("link", name="学习").click()
    expect(page.locator("#learning-page")).to_contain_text("“摸一下尿素的底牌” → 比较")
    page.get_by_role("button", name="回到此前").last.click()
    expect(page.locator("#learning-page article")).to_have_count(0)


def test_import_in_english_escapes_markup_in_names(page):
    name = "<img src=x onerror=alert(1)>"
    click_button(page, "English")
    page.get_by_role("link", name="Import").click()
    for amount, expected_text in (("many", "stock.csv:2"), ("7", "stock: 1 added")):
        content = f"物料名称,库存数量,单位\n{name},{amount},个".encode("gbk")
        page.locator("input[type=file]").set_input_files(
            {"name": "stock.csv", "mimeType": "text/csv", "buffer": content}
        )
        expect(page.locator("body")).to_contain_text(expected_text)
    click_button(page, "Import it")
    expect(page.locator("main")).to_contain_text("2 records changed")
    page.get_by_role("link", name="Ask").click()
    expect(submit_request(page, "inventory status").locator("td").first).to_have_text(name)
    page.get_by_role("link", name="Tools").click()
    expect(page.locator("#tools-page details")).to_have_count(29)
    page.get_by_role("link", name="Status").click()
    expect(page.locator("#status-page")).to_contain_text("No cloud time has been measured")
    page.get_by_role("link", name="Import").click()
    click_button(page, "Undo")
    expect(page.locator("#import-page")).to_contain_text("sample plant")
