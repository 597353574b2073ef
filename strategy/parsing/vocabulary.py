"""Each language's words for scores and their captions, for column names and inline alike.

A word stands under its meaning. Case and accents do not count.

    bull, cow   name a count; so does `either`, which is whichever the other count is not
    miss        names the count of the other places
    peg         those of them that stand for one peg each, with no count
    0 to 5      counts in words
    nothing     no match at all; `win` is the secret itself
    right, wrong, place, not, all, among, filler
                make up a clue: "two (2) are right, but (among) one (1) is in the wrong place"
    mark        a colour of the feedback `marks`
    round, guess, score, secret, left, total, remark
                captions; `left` follows a number of candidates
"""

import re
from functools import cache, lru_cache

from strategy.parsing.text import folded

_LANGUAGES = {
    "signs": """
        bull: a s h r f t а α н 🐂 ● ⚫ 🔴 | cow: c w p v с 🐄 ○ ◯ ⚪
        either: b в β | miss: o | peg: 🐂 🐄""",
    "English": """
        bull: bull bulls black blacks red reds strike strikes hit hits eat eats exact fermi
        cow: cow cows white whites ball balls blow blows bite bites near misplaced pico partial
        peg: bull cow black red white strike ball hit blow fermi pico
        0: no zero | 1: one a another other | 2: two | 3: three | 4: four | 5: five
        nothing: none nothing miss out bagels bagel | win: win won correct solved congratulations
        right: right correct correctly well good match matches likeness common
        wrong: wrong wrongly incorrect incorrectly badly | all: all both
        not: not neither isn aren | miss: outs misses
        place: place places placed position positions positioned spot spots location
        among: but only them which
        filler: and is are t in its their the of digit digits number numbers letter letters
        filler: colour colours color colors peg pegs you got have has there with exactly
        mark: green yellow gray grey
        round: round turn try attempt move step clue hint | guess: guess guesses code word words
        score: score result feedback answer response reply marks pattern
        secret: secret solution | left: left remaining candidate candidates possibilities
        remark: remark remarks note notes comment comments count frequency freq rank time date
        remark: id index kind type pos length definition meaning weight weights probability
        total: total totals subtotal grand sum average mean overall end""",
    "Spanish": """
        bull: fija fijas toro toros fama famas muerto muertos negra negras negro negros
        cow: pica picas vaca vacas toque toques herido heridos blanca blancas blanco blancos
        peg: fija pica toro vaca negra negro blanca blanco
        0: cero ningún ninguno ninguna | 1: un uno una otro | 2: dos | 3: tres | 4: cuatro
        nothing: nada | win: ganaste | right: correcto correcta correctos correctas bien
        wrong: mal incorrecto incorrecta incorrectos incorrectas equivocado equivocada | not: no
        place: lugar lugares sitio posición posiciones colocado colocados ubicado ubicados
        all: todos todas ambos | among: pero solo
        filler: y es son está están en su sus el la número números cifra cifras dígito dígitos
        round: ronda turno intento | guess: jugada número palabra | secret: secreto
        score: resultado respuesta | total: suma""",
    "Portuguese": """
        bull: touro touros morto mortos preto pretos | cow: ferido feridos branco brancos
        peg: touro preto branco | 0: nenhum nenhuma | 1: um uma outro | 2: dois duas | 3: três
        4: quatro | nothing: nada | win: acertou | not: não | all: todos ambos | among: mas só
        right: certo certa certos certas correto correta corretos corretas
        wrong: errado errada errados erradas | place: lugar lugares posição posições
        filler: e está estão são no na nos nas em seu número números dígito dígitos
        round: rodada tentativa | guess: palpite jogada palavra | score: resposta""",
    "French": """
        bull: taureau taureaux noir noirs rouge rouges | cow: vache vaches blanc blancs
        peg: taureau vache noir rouge blanc
        0: zéro aucun aucune | 1: un une | 2: deux | 3: trois | 4: quatre
        nothing: rien | win: gagné | right: bien bon bons bonne correct corrects
        wrong: mal mauvais mauvaise faux | not: pas | all: tous | among: mais dont seul
        place: place placé placés placée placées position endroit
        filler: et est sont n à au la sa leur chiffre chiffres pion pions
        round: tour essai coup tentative | guess: proposition mot | score: résultat réponse
        total: somme""",
    "German": """
        bull: bulle bullen stier stiere ochse ochsen schwarz schwarze volltreffer
        cow: kuh kühe kuehe weiß weiße weiss weisse | peg: bulle stier kuh schwarz weiß weiss
        0: null kein keine | 1: ein eine eins einer | 2: zwei | 3: drei | 4: vier
        nothing: nichts | win: gewonnen | right: richtig richtige richtigen richtiger korrekt
        wrong: falsch falsche falschen falscher | not: nicht | all: alle alles beide
        place: stelle stellen platz position platziert | among: aber nur davon
        filler: und ist sind an am der ihrer zahl zahlen ziffer ziffern
        round: runde versuch zug | guess: tipp eingabe zahl wort | score: ergebnis antwort
        total: summe gesamt gesamtergebnis""",
    "Italian": """
        bull: toro tori nero neri | cow: mucca mucche vacca vacche bianco bianchi
        peg: mucca vacca nero bianco | 0: nessun nessuno nessuna | 1: un uno una | 2: due | 3: tre
        4: quattro | nothing: niente nulla | win: vinto | not: non | all: tutti entrambi
        right: giusto giusta giusti giuste corretto corretta corretti corrette | among: ma solo
        wrong: sbagliato sbagliata sbagliati sbagliate errata | place: posto posizione
        filler: e ed sono al nel nella in suo numero numeri cifra cifre
        round: tentativo mossa | guess: parola | score: risultato risposta | total: totale somma""",
    "Dutch": """
        bull: stier stieren zwart | cow: koe koeien wit | 0: geen | 1: een | 2: twee | 3: drie
        nothing: niets niks | filler: en | round: beurt poging | guess: gok | score: antwoord""",
    "Polish": """
        bull: byk byki byków | cow: krowa krowy krów | nothing: nic | filler: i
        round: próba runda | score: wynik""",
    "Turkish": "bull: boğa | cow: inek | nothing: hiçbiri | guess: tahmin | score: sonuç",
    "Russian and Ukrainian": """
        bull: б бык быка быков быки бик бики бика биків | cow: к корова коровы коров корови корів
        0: ноль нет | 1: один одна | 2: два две | 3: три | 4: четыре | nothing: ничего нічого
        win: победа | right: верна верны верная верно | not: не | place: месте местах
        among: но только | filler: и і на своём своих цифра цифры
        round: ход попытка спроба | guess: число слово | score: ответ результат
        total: итого всего""",
    "Korean": """
        bull: 스트라이크 스 | cow: 볼 | nothing: 아웃 낫싱 낫씽 | win: 정답 홈런 | filler: 개
        round: 회 회차 시도 | guess: 숫자 입력 추측 | score: 결과""",
    "Japanese": """
        bull: ヒット イート ストライク ブル 雄牛 黒
        cow: ブロー ブロウ バイト ボール カウ 雌牛 牝牛 白
        nothing: なし ナシ 無し はずれ ハズレ アウト | win: 正解
        right: 正しい 正しく | wrong: 違う 違い 違います 間違い | place: 位置 場所
        filler: 個 つ 頭 と 数 数字 です の が は も
        round: 回 回目 ターン | guess: 予想 推測 入力 数字 コール | score: 結果 判定""",
    "Chinese": """
        bull: 公牛 黑 | cow: 母牛 奶牛 | 0: 零 没有 沒有 没有一个 沒有一個 | 1: 一 | 2: 二 两 兩
        3: 三 | 4: 四 | nothing: 无 無 全错 全錯 | win: 猜对了 猜對了 | right: 正确 正確 对 對
        wrong: 错 錯 错误 錯誤 | not: 不 | place: 位置 | all: 都 | among: 但 但是 其中
        filler: 个 個 头 頭 只 和 有 且 而且 也 号码 號碼 数字 數字
        round: 第 次 轮 回合 | guess: 猜 猜测 猜測 | score: 结果 結果""",
}
CAPTIONS = ("round", "guess", "score")
UNSPACED = "\u2e80-\ud7af"  # the scripts that put no space around a word


def _entries(language: str) -> list[tuple[str, str]]:
    groups = (group.split(":") for group in re.split("[|\n]", folded(language).strip()))
    return [(word, meaning.strip()) for meaning, words in groups for word in words.split()]


_ENTRIES = [_entries(language) for language in _LANGUAGES.values()]


@cache
def words_for(*meanings: str) -> frozenset[str]:
    """Return the words of every language that have one of the meanings."""
    return frozenset(word for each in _ENTRIES for word, meaning in each if meaning in meanings)


@cache
def _lexicons() -> list[dict[str, str]]:
    """Return what the words of a score mean in each language. All share the names of counts."""
    shared = {word: kind for kind in ("bull", "cow", "either") for word in words_for(kind)}
    apart = (*CAPTIONS, "peg", "secret", "left", "total", "remark")
    own = [{word: meaning for word, meaning in each if meaning not in apart} for each in _ENTRIES]
    return [own[1] | shared | each for each in own]


@cache
def _piece() -> re.Pattern[str]:
    unspaced = {word for each in _ENTRIES for word, _ in each if word >= UNSPACED[0]}
    return re.compile("|".join([*sorted(unspaced, key=len)[::-1], "[0-9]+", r"[^\W0-9_]+", r"\S"]))


@lru_cache(4096)
def pieces(text: str) -> tuple[str, ...]:
    """Return the folded words, numbers and signs of a text, without punctuation."""
    return tuple(it for it in _piece().findall(folded(text)) if it not in ",;:=/&.+-!'’()_")


def translations(text: str) -> list[list[str]]:
    """Return the meanings of the text's pieces, in each language that knows them all."""
    found = pieces(text)
    words = {piece for piece in found if not (piece.isdecimal() and len(piece) < 3)}
    known = (lexicon for lexicon in _lexicons() if lexicon.keys() >= words)
    distinct = dict.fromkeys(tuple(map(lexicon.get, found, found)) for lexicon in known)
    return [list(meanings) for meanings in distinct]


def means(word: str, *meanings: str) -> bool:
    """Return whether a word is made of words that have these meanings."""
    found = pieces(word)
    return bool(found) and words_for(*meanings).issuperset(found)
