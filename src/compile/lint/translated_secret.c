/* Most of these languages join or inflect their words, so this looks for phrases, where secret.c
 * reads whole words. A list takes far less flash than an automaton would. */
#include "compile/lint/translated_secret.h"

#include "form/field.h"
#include "json/utf8.h"

/* Each phrase is spelt as fold_title leaves it. A "_" at an end of a phrase is the end of a word,
 * and one inside it may be left out. A phrase in ASCII needs a part of itself in `translated` of
 * gen/secret.re. */
#define P OWN_STRING
/* clang-format off */
static const char *const translated_secrets[] = {
    /* Arabic */
    P("كلمة_المرور"), P("كلمة_مرور"), P("كلمة_السر"), P("الرقم_السري"), P("رمز_التحقق"),
    P("رقم_البطاقة"),
    /* Bengali */
    P("পাসও"), P("ওটিপি"), P("যাচাইকরণ_কোড"), P("কার্ড_নম্বর"),
    /* Chinese */
    P("密码"), P("密碼"), P("口令"), P("验证码"), P("驗證碼"), P("动态码"), P("卡号"), P("卡號"),
    /* French */
    P("_mot_de_passe_"), P("_code_de_verification_"), P("_code_a_usage_unique_"),
    P("_code_secret_"), P("_numero_de_carte_"), P("_numero_de_la_carte_"),
    /* German */
    P("passwort_"), P("kennwort_"), P("bestatigungscode_"), P("bestaetigungscode_"),
    P("verifizierungscode_"), P("_einmal_code_"), P("kartennummer_"),
    /* Hindi */
    P("पासवर्ड"), P("ओटीपी"), P("सत्यापन_कोड"), P("कार्ड_नंबर"), P("कार्ड_संख्या"),
    /* Indonesian */
    P("_kata_sandi_"), P("_kode_verifikasi_"), P("_nomor_kartu_"),
    /* Italian */
    P("_codice_di_verifica_"), P("_numero_della_carta_"), P("_numero_carta_"),
    /* Japanese */
    P("パスワード"), P("暗証番号"), P("認証コード"), P("確認コード"), P("ワンタイムコード"), P("カード番号"),
    /* Korean */
    P("비밀_번호"), P("인증_번호"), P("인증_코드"), P("카드_번호"),
    /* Polish */
    P("_haslo_"), P("_kod_weryfikacyjny_"), P("_kod_jednorazowy_"), P("_numer_karty_"),
    /* Portuguese */
    P("_senha_"), P("_palavra_passe_"), P("_codigo_de_verificacao_"), P("_numero_do_cartao_"),
    /* Russian */
    P("_пароль_"), P("_код_подтверждения_"), P("_одноразовый_код_"), P("_проверочный_код_"),
    P("_номер_карты_"),
    /* Spanish */
    P("_contrasena_"), P("_clave_de_acceso_"), P("_codigo_de_verificacion_"),
    P("_codigo_de_un_solo_uso_"), P("_numero_de_tarjeta_"), P("_numero_de_la_tarjeta_"),
    /* Turkish */
    P("_sifre_"), P("_sifreniz_"), P("_parolaniz_"), P("_dogrulama_kodu_"),
    P("_kart_numarasi_"),
    /* Urdu */
    P("پاس_ورڈ"), P("تصدیقی_کوڈ"), P("کارڈ_نمبر"),
};

/* Hint, length and policy, which ask for something about a secret. */
static const char *const translated_abouts[] = {
    P("تلميح"), P("طول"), P("提示"), P("长度"), P("長度"), P("策略"), P("密码学"), P("indice_"),
    P("longueur"), P("politique"), P("hinweis"), P("_lange_"), P("richtlinie"), P("संकेत"),
    P("petunjuk"), P("panjang"), P("ヒント"), P("長さ"), P("힌트"), P("길이"), P("podpowiedz"),
    P("_dica_"), P("comprimento"), P("tamanho"), P("politica"), P("подсказка"), P("_pista_"),
    P("longitud"), P("ipucu"),
};
/* clang-format on */
#undef P

enum {
    FOLDED_TITLE_ROOM = 160
};

/* The small letter without its accent, or "_" for what parts words. */
static uint32_t fold_point(uint32_t point) {
    static const char latin1[] = "aaaaaaaceeeeiiiidnooooo_ouuuuy__aaaaaaaceeeeiiiidnooooo_ouuuuy_y";
    static const uint16_t extended[][2] = {{0x11E, 'g'}, {0x130, 'i'}, {0x15E, 's'}};
    if (point < 0xC0) {
        const char byte = ascii_fold((char)(point < 0x80 ? point : 0));
        return ascii_is_lower(byte) ? (uint32_t)byte : '_';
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
        return '_';
    }
    return point >= 0x410 && point <= 0x42F ? point + 0x20 : point;
}

/* Writes the words of the text with one "_" around each, and terminates them. */
static void fold_title(char room[FOLDED_TITLE_ROOM], elicit_text text) {
    size_t length = 0;
    room[length++] = '_';
    for (size_t at = 0;
         at < text.len && length + sizeof "_\xF0\x90\x80\x80_" <= FOLDED_TITLE_ROOM;) {
        if (at != 0 && ascii_is_upper(text.ptr[at]) && ascii_is_lower(text.ptr[at - 1])) {
            room[length++] = '_';
        }
        const uint32_t point = fold_point(elicit_utf8_next(text, &at));
        if (point != '_' || room[length - 1] != '_') {
            length += utf8_encode(room + length, point);
        }
    }
    room[length] = '_';
    room[length + 1] = '\0';
}

static bool starts_with_phrase(const char *folded, const char *phrase) {
    for (; *phrase != '\0'; phrase++) {
        if (*phrase == *folded) {
            folded++;
        } else if (*phrase != '_' || phrase[1] == '\0') {
            return false;
        }
    }
    return true;
}

static uint8_t byte_pair_hash(const char *pair) {
    return (uint8_t)((uint8_t)pair[0] * 37U + (uint8_t)pair[1]);
}

/* Most phrases end at the test of their second and third bytes, which are never "_". */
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
