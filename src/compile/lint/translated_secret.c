/* Most of these languages join or inflect their words, so this looks for phrases, where secret.c
 * reads whole words. A list takes far less flash than an automaton would. */
#include "compile/lint/translated_secret.h"

#include "form/field.h"
#include "json/utf8.h"

/* Each phrase is spelt as fold_title leaves it. A space at an end of a phrase is the end of a word,
 * and a space inside it may be left out. A phrase in ASCII needs a part of itself in `translated`
 * of gen/secret.re. */
/* clang-format off */
static const char *const translated_secrets[] = {
    /* Arabic */     "كلمة المرور", "كلمة مرور", "كلمة السر", "الرقم السري", "رمز التحقق", "رقم البطاقة",
    /* Bengali */    "পাসও", "ওটিপি", "যাচাইকরণ কোড", "কার্ড নম্বর",
    /* Chinese */    "密码", "密碼", "口令", "验证码", "驗證碼", "动态码", "卡号", "卡號",
    /* French */     " mot de passe ", " code de verification ", " code a usage unique ", " code secret ", " numero de carte ",
                     " numero de la carte ",
    /* German */     "passwort ", "kennwort ", "bestatigungscode ", "bestaetigungscode ", "verifizierungscode ", " einmal code ",
                     "kartennummer ",
    /* Hindi */      "पासवर्ड", "ओटीपी", "सत्यापन कोड", "कार्ड नंबर", "कार्ड संख्या",
    /* Indonesian */ " kata sandi ", " kode verifikasi ", " nomor kartu ",
    /* Italian */    " codice di verifica ", " numero della carta ", " numero carta ",
    /* Japanese */   "パスワード", "暗証番号", "認証コード", "確認コード", "ワンタイムコード", "カード番号",
    /* Korean */     "비밀 번호", "인증 번호", "인증 코드", "카드 번호",
    /* Polish */     " haslo ", " kod weryfikacyjny ", " kod jednorazowy ", " numer karty ",
    /* Portuguese */ " senha ", " palavra passe ", " codigo de verificacao ", " numero do cartao ",
    /* Russian */    " пароль ", " код подтверждения ", " одноразовый код ", " проверочный код ", " номер карты ",
    /* Spanish */    " contrasena ", " clave de acceso ", " codigo de verificacion ", " codigo de un solo uso ",
                     " numero de tarjeta ", " numero de la tarjeta ",
    /* Turkish */    " sifre ", " sifreniz ", " parolaniz ", " dogrulama kodu ", " kart numarasi ",
    /* Urdu */       "پاس ورڈ", "تصدیقی کوڈ", "کارڈ نمبر",
};

/* Hint, length and policy, which ask for something about a secret. */
static const char *const translated_abouts[] = {
    "تلميح", "طول", "提示", "长度", "長度", "策略", "密码学", "indice ", "longueur", "politique", "hinweis", " lange ", "richtlinie", "संकेत",
    "petunjuk", "panjang", "ヒント", "長さ", "힌트", "길이", "podpowiedz", " dica ", "comprimento", "tamanho", "politica", "подсказка", " pista ",
    "longitud", "ipucu",
};
/* clang-format on */

enum {
    FOLDED_TITLE_ROOM = 160
};

/* The small letter without its accent, or a space for what parts words. */
static uint32_t fold_point(uint32_t point) {
    static const char latin1[] = "aaaaaaaceeeeiiiidnooooo ouuuuy  aaaaaaaceeeeiiiidnooooo ouuuuy y";
    static const uint16_t extended[][2] = {{0x11E, 'g'}, {0x130, 'i'}, {0x15E, 's'}};
    if (point < 0xC0) {
        const char byte = ascii_fold((char)(point < 0x80 ? point : 0));
        return ascii_is_lower(byte) ? (uint32_t)byte : ' ';
    }
    if (point <= 0xFF) {
        return (uint32_t)latin1[point - 0xC0];
    }
    for (size_t i = 0; i < COUNT_OF(extended); i++) {
        if (point - extended[i][0] <= 1) {
            return extended[i][1];
        }
    }
    if (point == 0x141 || point == 0x142) {
        return 'l';
    }
    if (point == UTF8_INVALID || (point >= 0x2000 && point <= 0x206F)) {
        return ' ';
    }
    return point >= 0x410 && point <= 0x42F ? point + 0x20 : point;
}

/* Writes the words of the text with one space around each, and terminates them. */
static void fold_title(char room[FOLDED_TITLE_ROOM], elicit_text text) {
    size_t length = 0;
    room[length++] = ' ';
    for (size_t at = 0;
         at < text.len && length + sizeof " \xF0\x90\x80\x80 " <= FOLDED_TITLE_ROOM;) {
        if (at != 0 && ascii_is_upper(text.ptr[at]) && ascii_is_lower(text.ptr[at - 1])) {
            room[length++] = ' ';
        }
        const uint32_t point = fold_point(elicit_utf8_next(text, &at));
        if (point != ' ' || room[length - 1] != ' ') {
            length += utf8_encode(room + length, point);
        }
    }
    room[length] = ' ';
    room[length + 1] = '\0';
}

static bool starts_with_phrase(const char *folded, const char *phrase) {
    for (; *phrase != '\0'; phrase++) {
        if (*phrase == *folded) {
            folded++;
        } else if (*phrase != ' ' || phrase[1] == '\0') {
            return false;
        }
    }
    return true;
}

static uint8_t byte_pair_hash(const char *pair) {
    return (uint8_t)((uint8_t)pair[0] * 37U + (uint8_t)pair[1]);
}

/* Most phrases end at the test of their second and third bytes, which are never spaces. */
static bool has_phrase(const char *folded, const char *const *phrases, size_t count) {
    uint64_t pairs[4] = {0};
    for (const char *at = folded; *at != '\0'; at++) {
        bitset_add(pairs, byte_pair_hash(at));
    }
    for (size_t i = 0; i < count; i++) {
        const bool may_occur = bitset_has(pairs, byte_pair_hash(phrases[i] + 1));
        for (const char *at = folded; may_occur && *at != '\0'; at++) {
            if (*at == phrases[i][0] && starts_with_phrase(at, phrases[i])) {
                return true;
            }
        }
    }
    return false;
}

bool elicit_asks_for_translated_secret(elicit_text text) {
    char folded[FOLDED_TITLE_ROOM];
    fold_title(folded, text);
    return has_phrase(folded, translated_secrets, COUNT_OF(translated_secrets)) &&
           !has_phrase(folded, translated_abouts, COUNT_OF(translated_abouts));
}
