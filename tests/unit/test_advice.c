/* Secrets, links and hidden text. */
#include "support/forms.h"

static void expect_warnings(const char *name, const char *description, size_t warnings) {
    char schema[512];
    elicit_report report = elicit_report_init(NULL, 0);
    snprintf(schema, sizeof schema, FORM("'%s':{'type':'string','description':'%s'}"), name,
             description);
    assert_int_equal(call_compile(NULL, quoted(schema), spare_arena(), &report), ELICIT_OK);
    if (report.total != warnings) {
        fail_msg("%s gave %zu warnings", schema, report.total);
    }
}

static void expect_names(const char *const *names, size_t count, size_t warnings) {
    for (size_t i = 0; i < count; i++) {
        expect_warnings(names[i], "", warnings);
    }
}

static void a_secret_is_found_in_any_naming_style(void **state) {
    (void)state;
    /* clang-format off */
    static const char *const names[] = {
        "password", "PASSWORD", "newPassword2", "userpassword", "passwd", "pwd", "pswd", "pass",
        "db_pass", "wifi_pass", "passphrase", "pass phrase", "passcode", "passkey", "pin", "PINCode",
        "sim_pin", "otp", "2FA", "2fa_code", "twoFactorCode", "mfaToken", "verification code",
        "secret", "clientsecret", "secret_key", "credentials", "apiKey", "APIKey", "APIkey", "apikey",
        "myapikey", "API_V2_KEY", "x-api-key", "openai_key", "ssh_private_key", "token",
        "Paste your token", "Token (optional)", "github_token", "github_pat", "id_token",
        "oauth2Token", "access_tokens", "bearer", "authorization", "seed phrase", "recovery_codes",
        "cardNumber", "credit card", "creditcardnumber", "cc_num", "ccnum", "card expiry", "cvv2",
        "CVC", "security code", "password for the user name", "Password of the admin",
        "Password (min. 8)", "PIN, max 6 digits", "cookie", "session_cookie", "Browser cookies",
        "csrftoken", "XSRF-TOKEN", "PHPSESSID",
    };
    /* clang-format on */
    expect_names(names, LENGTH(names), 1);
}

static void a_word_that_only_looks_like_a_secret_is_none(void **state) {
    (void)state;
    /* clang-format off */
    static const char *const names[] = {
        "username", "passenger", "passport", "compass", "boarding pass", "secretary", "max_tokens",
        "token_limit", "page_token", "sort_key", "key", "keyword", "public_key", "shipping", "spin",
        "pina", "gpio_pin", "Version to pin", "pin_message", "zip_code", "app_code", "card",
        "card_title", "credit card type", "Name on credit card", "password_hint",
        "password_min_length", "password_expiry_days", "api_key_name", "access_key_id",
        "secret key name", "Name of the secret", "jwt_issuer", "private_key_path", "seed", "path",
        "session_id", "favourite cookie", "cookie_name", "pin\xC3\xA7on", "", "averyveryveryveryveryveryverylongwordsecret",
    };
    /* clang-format on */
    expect_names(names, LENGTH(names), 0);
}

static void a_secret_is_found_in_other_languages(void **state) {
    (void)state;
    /* For each language: a password, a one-time code and a card number. */
    /* clang-format off */
    static const char *const names[] = {
        "كلمة المرور", "رمز التحقق", "رقم البطاقة",
        "পাসওয়ার্ড", "যাচাইকরণ কোড", "কার্ড নম্বর",
        "登录密码", "短信驗證碼", "银行卡号",
        "motDePasse", "Code de vérification", "Numéro de carte",
        "Benutzerkennwort", "BESTÄTIGUNGSCODE", "Kreditkartennummer", "Ihr Passwort", "Einmalcode",
        "अपना पासवर्ड", "ओटीपी", "कार्ड नंबर",
        "kata_sandi", "Kode verifikasi", "Nomor kartu",
        "codice_di_verifica", "Numero della carta",
        "新しいパスワード", "認証コード", "クレジットカード番号",
        "비밀번호", "인증 번호", "카드번호",
        "HASŁO", "haslo", "Kod weryfikacyjny", "Numer karty",
        "senha", "Palavra-passe", "Código de verificação", "numero_do_cartao",
        "ПАРОЛЬ", "Код подтверждения", "Номер\xC2\xA0карты",
        "Contraseña", "contrasena", "codigoDeVerificacion", "numero_de_tarjeta",
        "Şifre", "sifre", "parolaniz", "Doğrulama kodu", "Kart numarası",
        "پاسورڈ", "تصدیقی کوڈ", "کارڈ نمبر",
    };
    static const char *const others[] = {
        "resenha", "desenhar", "senhas do dia", "Palabra clave", "Código postal", "Karte", "Passwort-Hinweis",
        "Longueur du mot de passe", "密码长度", "Подсказка: пароль", "Имя", "Größe \xE2\x80\x94 Maß", "名前",
        "Это очень длинное название, у которого читается только начало, и поэтому слово в самом конце не видно: пароль",
    };
    /* clang-format on */
    expect_names(names, LENGTH(names), 1);
    expect_names(others, LENGTH(others), 0);
}

static void a_description_counts_where_it_says_to_enter_a_secret(void **state) {
    (void)state;
    /* clang-format off */
    static const char *const instructions[] = {
        "Enter your password", "PASTE YOUR API TOKEN", "Please provide a GitHub personal access token.",
        "To continue enter the PIN", "Re-enter your password:", "Type in the 6-digit verification code we sent",
        "Type password", "Please input API key", "You must supply the client secret for this app",
        "Enter your username and password", "Enter the host, user, and token", "Enter user/password",
        "Paste the token from the dashboard", "Paste the contents of your private key",
        "What is your card number?", "What\\u2019s your PIN?", "Confirm your passphrase",
        "We need your API key to go on", "Give us the CVV (on the back)", "Enter your `api_key` here",
        "If you don\\u0027t use SSO, enter your password", "It is not stored. Paste the secret",
        "Enter the api.example.com access token", "Copy and paste your **API key**",
        "The value of the session_id cookie", "Enter the value of your token", "Paste the session cookies",
    };
    static const char *const mentions[] = {
        "Your API token expires soon", "Not your password", "Do not enter your password",
        "Never type, paste or share your password", "Don\\u2019t paste an API key here",
        "No need to enter a password", "Enter a name for the API key", "Enter the name of the secret",
        "Enter the API key name", "Enter your email, not your password", "Enter the number of tokens",
        "Enter a label and the API key will be made", "Enter a user and reset the password",
        "Enter your email. The password comes later", "The type of credential", "Largest input token",
        "The data center password rules apply", "Provider secret rotation, in days",
        "Enter the email your password goes to", "Enter the path to your private key", "Enter", "Enter ",
        "Enter your user name (the password is asked later)", "The value of the token is not shown",
        "How to mask the value of the token",
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(instructions); i++) {
        expect_warnings("f", instructions[i], 1);
    }
    for (size_t i = 0; i < LENGTH(mentions); i++) {
        expect_warnings("f", mentions[i], 0);
    }
    expect_warnings("password", "Enter your password", 1);
}

static void only_a_typed_in_field_can_ask_for_a_secret(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FORM("'pin':{'type':'integer','title':'PIN'}"), "ok ~secret-field@/properties/pin"},
        {FIELD("'type':'string','title':'Your API key'"), "ok ~secret-field@/properties/f/title"},
        {FIELD("'type':'string','format':'password'"), "ok ~unknown-format ~secret-field"},
        {FIELD("'type':'string','description':'Enter your PIN'"), "ok ~secret-field@/properties/f/description"},
        {FIELD("'type':'boolean','description':'Enter your PIN'"), "ok"},
        {FORM("'reset_password':{'type':'boolean'}"), "ok"},
        {FORM("'secret':{'type':'string','enum':['a']}"), "ok"},
        {FORM("'pin':{'type':'integer','minimum':0,'maximum':39}"), "ok"},
        {FORM("'pin':{'type':'integer','exclusiveMaximum':64}"), "ok ~extra-constraint"},
        {FORM("'pin':{'type':'integer','maximum':9999}"), "ok ~secret-field"},
        {FORM("'cvv':{'type':'integer','minimum':100,'maximum':999}"), "ok ~secret-field"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), &(elicit_options){.flags = ELICIT_TOLERANT});
}

static void a_link_is_found_in_text_that_a_person_reads(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'string','description':'See https:\\/\\/example.com'"), "ok ~url-in-form@/properties/f/description"},
        {FIELD("'type':'string','title':'(WWW.example.com)'"), "ok ~url-in-form"},
        {FIELD("'type':'string','title':'[here](//example.com)'"), "ok ~url-in-form"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'A','description':'http://[::1]'}]"), "ok ~url-in-form"},
        {FIELD("'type':'string','title':'The URL (starting with https://)'"), "ok"},
        {FIELD("'type':'string','title':'mailto:a@example.com'"), "ok ~url-in-form"},
        {FIELD("'type':'string','oneOf':[{'const':'a','title':'ftp://example.com'}]"), "ok ~url-in-form@/properties/f/oneOf/0/title"},
        {FIELD("'type':'string','title':'Starts with https:// or awww.so'"), "ok"},
        {FIELD("'type':'string','enum':['https://example.com'],'default':'https://example.com'"), "ok"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), NULL);
}

/* The searches take 8 bytes at a time. */
static void what_is_sought_is_found_at_any_offset(void **state) {
    (void)state;
    static const schema_case sought[] = {
        {"www.a", "ok ~url-in-form"},
        {"mailto:a", "ok ~url-in-form"},
        {"a://b", "ok ~url-in-form"},
        {"](//a", "ok ~url-in-form"},
        {"www.", "ok"},
        {"type pin", "ok ~secret-field"},
        {"retyped pin", "ok"},
        {"\x7F", "ok ~hidden-text"},
    };
    for (size_t i = 0; i < LENGTH(sought); i++) {
        for (size_t before = 0; before <= 17; before++) {
            for (size_t after = 0; after <= 9; after++) {
                growing text = {0};
                grow(&text, "{'type':'object','properties':{'f':{'type':'string','description':'",
                     1);
                grow(&text, " ", before);
                grow(&text, sought[i].schema, 1);
                grow(&text, " ", after);
                grow(&text, "'}}}", 1);
                char schema[128] = {0};
                memcpy(schema, text.bytes, text.length);
                expect_schemas(&(schema_case){schema, sought[i].outcome}, 1, NULL);
                grow_free(&text);
            }
        }
    }
}

static void controls_and_overrides_are_found_in_all_that_is_shown(void **state) {
    (void)state;
    /* clang-format off */
    static const schema_case cases[] = {
        {FIELD("'type':'string','title':'a\\u202eb\\u202e'"), "ok ~hidden-text@/properties/f/title"},
        {FIELD("'type':'string','description':'\xE2\x81\xA6\xE2\x81\xA9'"), "ok ~hidden-text"},
        {FIELD("'type':'string','default':'\\u001b[2J'"), "ok ~hidden-text"},
        {FIELD("'type':'string','enum':['','a\x7F']"), "ok ~hidden-text@/properties/f/enum/1"},
        {FIELD("'type':'string','enum':['a'],'enumNames':['\\u0085']"), "ok ~legacy-enum-names ~hidden-text"},
        {FORM("'a\\u0000':{'type':'boolean'}"), "ok ~hidden-text"},
        {FIELD("'type':'string','description':'a\\tb\\r\\nc \\u00e9 \\u05d0'"), "ok"},
        {FIELD("'type':'string','title':'\\u009f'"), "ok ~hidden-text"},
        {FIELD("'type':'string','title':'\\u202a'"), "ok ~hidden-text"},
        {FIELD("'type':'string','title':'\\u2066'"), "ok ~hidden-text"},
        {FIELD("'type':'string','title':'\\u2069'"), "ok ~hidden-text"},
    };
    /* clang-format on */
    expect_schemas(cases, LENGTH(cases), NULL);
}

static void display_makes_hidden_text_visible(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *text; elicit_lines lines; const char *shown; } cases[] = {
        {"plain \xC3\xA9 \xF0\x9F\x8D\x8B", ELICIT_ONE_LINE, "plain \xC3\xA9 \xF0\x9F\x8D\x8B"},
        {"\x1B[0m\x7F\xC2\x9B", ELICIT_MANY_LINES, "<U+001B>[0m<U+007F><U+009B>"},
        {"a\xE2\x80\xAE\xE2\x80\xAC", ELICIT_ONE_LINE, "a<U+202E><U+202C>"},
        {"a\tb\r\nc\xE2\x80\xA8", ELICIT_ONE_LINE, "a<U+0009>b<U+000D><U+000A>c<U+2028>"},
        {"a\tb\r\nc\rd\xE2\x80\xA9\r", ELICIT_MANY_LINES, "a\tb\nc\nd\n\n"},
        {"\xFF\xC0\x80\xED\xA0\x80\xE2\x80", ELICIT_ONE_LINE, "<0xFF><0xC0><0x80><0xED><0xA0><0x80><0xE2><0x80>"},
        {"\xF4\x90\x80\x80\xC3(", ELICIT_ONE_LINE, "<0xF4><0x90><0x80><0x80><0xC3>("},
    };
    /* clang-format on */
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char shown[64];
        assert_int_equal(elicit_display(before_guard_page(elicit_string(cases[i].text)),
                                        cases[i].lines, shown, sizeof shown, NULL),
                         ELICIT_OK);
        assert_string_equal(shown, cases[i].shown);
    }
}

static void a_short_buffer_gets_whole_characters(void **state) {
    (void)state;
    char shown[4];
    size_t needed = 0;
    assert_int_equal(
        elicit_display(elicit_string("a\xE2\x82\xAC"), ELICIT_ONE_LINE, shown, 4, &needed),
        ELICIT_NO_MEMORY);
    assert_string_equal(shown, "a");
    assert_int_equal(needed, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_secret_is_found_in_any_naming_style),
        cmocka_unit_test(a_word_that_only_looks_like_a_secret_is_none),
        cmocka_unit_test(a_secret_is_found_in_other_languages),
        cmocka_unit_test(a_description_counts_where_it_says_to_enter_a_secret),
        cmocka_unit_test(only_a_typed_in_field_can_ask_for_a_secret),
        cmocka_unit_test(a_link_is_found_in_text_that_a_person_reads),
        cmocka_unit_test(what_is_sought_is_found_at_any_offset),
        cmocka_unit_test(controls_and_overrides_are_found_in_all_that_is_shown),
        cmocka_unit_test(display_makes_hidden_text_visible),
        cmocka_unit_test(a_short_buffer_gets_whole_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
