import pytest

from shoal.text.languages import ENGLISH
from topic_library import Shelf, item, on

# Titles on cooking, football and space, parted by semicolons. Most share no word with another.
TITLES = {
    "german": (
        "Ein Rezept für Suppe mit Gemüse; Kuchen mit Sahne und Zucker; Wie man Nudeln kocht;"
        "Der beste Salat mit Tomaten; Brot aus dem Backofen",
        "Der Trainer nach der Niederlage; Ein Stürmer für die Bundesliga; Elfmeter im Finale;"
        "Die Mannschaft ist im Stadion; Der Torwart und der Schiedsrichter",
        "Ein Teleskop für die Sterne; Die Sonde auf dem Mars; Planeten und ihre Monde;"
        "Astronauten in der Raumstation; Wie eine Galaxie entsteht",
    ),
    "french": (
        "Une recette de soupe aux légumes; Le gâteau au chocolat; Comment cuire les pâtes;"
        "Une salade de tomates; Du pain et du beurre",
        "L'entraîneur après la défaite; Un attaquant pour le championnat; Un penalty dans le match;"
        "Les joueurs sont au stade; Le gardien et l'arbitre",
        "Un télescope pour les étoiles; Une sonde sur la Lune; Les planètes et leur orbite;"
        "Des astronautes dans la fusée; La naissance d'une galaxie",
    ),
    "spanish": (
        "Una receta de sopa con verduras; El pastel de chocolate; Cómo cocinar el arroz;"
        "Una ensalada con tomates; El pan y la mantequilla",
        "El entrenador tras la derrota; Un delantero para la liga; Un gol por penalti;"
        "Los jugadores en el estadio; El portero y el árbitro",
        "Un telescopio para las estrellas; Una sonda en Marte; Los planetas y su órbita;"
        "Los astronautas del cohete; Cómo nace una galaxia",
    ),
    "russian": (
        "Рецепт супа с овощами; Шоколадный торт; Как варить рис; Салат из помидоров; Хлеб и масло",
        "Тренер после матча; Нападающий для сборной; Гол с пенальти; Футболисты на стадионе;"
        "Вратарь и защитник",
        "Телескоп и звезды; Зонд на Марсе; Планеты и орбиты; Космонавты и спутник; Наша галактика",
    ),
    "chinese": (
        "蔬菜汤的食谱; 巧克力蛋糕; 怎样煮米饭; 番茄沙拉; 面包和黄油",
        "主教练谈失利; 联赛最佳前锋; 决赛点球; 球员走进球场; 门将和裁判",
        "望远镜观测恒星; 火星探测器; 行星的轨道; 宇航员乘火箭; 银河系的诞生",
    ),
    "japanese": (
        "野菜スープのレシピ; チョコレートケーキを焼く; ご飯の炊き方; トマトのサラダ; パンとバター",
        "サッカー代表の監督; リーグの得点王; 決勝でゴール; 選手がスタジアムへ; 試合の審判",
        "望遠鏡で星を観測; 火星の探査; 惑星の軌道; 宇宙へ行くロケット; 銀河と太陽系",
    ),
}


def written_in(language):
    topics = zip(("cooking", "football", "space"), TITLES[language], strict=True)
    return [item(topic, title) for topic, titles in topics for title in titles.split(";")]


@pytest.mark.parametrize("language", TITLES)
def test_titles_that_share_no_word_group_by_topic(language):
    assert Shelf(written_in(language)).agreement() > 0.75


def test_a_mixed_library_groups_by_topic_within_each_language():
    parts = [on("bread", "space", "money"), written_in("german"), written_in("chinese")]
    shelf = Shelf([each for part in parts for each in part])
    assert min(map(shelf.agreement, parts)) > 0.7


@pytest.mark.parametrize(
    ("subjects", "others", "space"),
    [
        (
            "陶瓷茶具,山地滑雪,水彩画の描き方",
            "入门 心得 大全 问答 图解 笔记 推荐 历史 视频 基本 道具 練習",
            "",
        ),
        (
            "김치 요리,축구 경기,우주 탐사",
            "소개 방법 오늘 이야기 최신 정리 영상 기초 역사 사진 질문 추천",
            " ",
        ),
    ],
)
def test_titles_group_by_what_they_share_with_or_without_a_table(subjects, others, space):
    subjects = [subject for subject in subjects.split(",") for _ in range(4)]
    pairs = zip(subjects, others.split(), strict=True)
    items = [item(subject, subject + space + other) for subject, other in pairs]
    assert Shelf(items).agreement() == pytest.approx(1)


def test_like_topics_in_two_languages_are_one():
    english, german = on("python", "space", "money"), written_in("german")
    shelf = Shelf(english + german)
    assert min(shelf.agreement(english), shelf.agreement(german)) > 0.75
    assert shelf.home(german[10:])[0] == shelf.home(on("space"))[0]


@pytest.mark.parametrize("main", ["german", "chinese", "russian"])
def test_a_title_with_no_stop_word_does_not_take_the_main_language(main):
    titles = ["Sourdough starter feeding schedule"]
    titles += ["Kubectl Grafana Prometheus"] if main != "german" else []
    english = [item("other", title) for title in titles]
    library_index = Shelf(written_in(main) + english).understood()
    rows = library_index.rows_of([each.id for each in english])
    assert set(library_index.words.languages[rows].tolist()) == {ENGLISH}
