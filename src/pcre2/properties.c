/* The names in `\p{...}`. ECMA-262 wants them spelt exactly and has long names for the general
 * categories; PCRE2 has only the short ones, and names of its own that a schema must not be able to
 * use. */
#include "properties.h"

#include <stdio.h>
#include <string.h>

/* Each row is PCRE2's name, then the other names that ECMA-262 has for it. */
static const char *const categories[] = {"C Other",
                                         "Cc Control cntrl",
                                         "Cf Format",
                                         "Cn Unassigned",
                                         "Co Private_Use",
                                         "Cs Surrogate",
                                         "L Letter",
                                         "LC Cased_Letter",
                                         "Ll Lowercase_Letter",
                                         "Lm Modifier_Letter",
                                         "Lo Other_Letter",
                                         "Lt Titlecase_Letter",
                                         "Lu Uppercase_Letter",
                                         "M Mark Combining_Mark",
                                         "Mc Spacing_Mark",
                                         "Me Enclosing_Mark",
                                         "Mn Nonspacing_Mark",
                                         "N Number",
                                         "Nd Decimal_Number digit",
                                         "Nl Letter_Number",
                                         "No Other_Number",
                                         "P Punctuation punct",
                                         "Pc Connector_Punctuation",
                                         "Pd Dash_Punctuation",
                                         "Pe Close_Punctuation",
                                         "Pf Final_Punctuation",
                                         "Pi Initial_Punctuation",
                                         "Po Other_Punctuation",
                                         "Ps Open_Punctuation",
                                         "S Symbol",
                                         "Sc Currency_Symbol",
                                         "Sk Modifier_Symbol",
                                         "Sm Math_Symbol",
                                         "So Other_Symbol",
                                         "Z Separator",
                                         "Zl Line_Separator",
                                         "Zp Paragraph_Separator",
                                         "Zs Space_Separator",
                                         NULL};

/* Left out: Bidi_Mirrored, which is another set in PCRE2, and Changes_When_NFKC_Casefolded. */
static const char *const binary_properties[] = {"Any",
                                                "ASCII",
                                                "Assigned",
                                                "AHex ASCII_Hex_Digit",
                                                "Alpha Alphabetic",
                                                "Bidi_C Bidi_Control",
                                                "Cased",
                                                "CI Case_Ignorable",
                                                "CWCF Changes_When_Casefolded",
                                                "CWCM Changes_When_Casemapped",
                                                "CWL Changes_When_Lowercased",
                                                "CWT Changes_When_Titlecased",
                                                "CWU Changes_When_Uppercased",
                                                "Dash",
                                                "Dep Deprecated",
                                                "DI Default_Ignorable_Code_Point",
                                                "Dia Diacritic",
                                                "EBase Emoji_Modifier_Base",
                                                "EComp Emoji_Component",
                                                "EMod Emoji_Modifier",
                                                "Emoji",
                                                "EPres Emoji_Presentation",
                                                "Ext Extender",
                                                "ExtPict Extended_Pictographic",
                                                "Gr_Base Grapheme_Base",
                                                "Gr_Ext Grapheme_Extend",
                                                "Hex Hex_Digit",
                                                "IDC ID_Continue",
                                                "Ideo Ideographic",
                                                "IDS ID_Start",
                                                "IDSB IDS_Binary_Operator",
                                                "IDST IDS_Trinary_Operator",
                                                "Join_C Join_Control",
                                                "LOE Logical_Order_Exception",
                                                "Lower Lowercase",
                                                "Math",
                                                "NChar Noncharacter_Code_Point",
                                                "Pat_Syn Pattern_Syntax",
                                                "Pat_WS Pattern_White_Space",
                                                "QMark Quotation_Mark",
                                                "Radical",
                                                "RI Regional_Indicator",
                                                "SD Soft_Dotted",
                                                "STerm Sentence_Terminal",
                                                "Term Terminal_Punctuation",
                                                "UIdeo Unified_Ideograph",
                                                "Upper Uppercase",
                                                "VS Variation_Selector",
                                                "White_Space space",
                                                "XIDC XID_Continue",
                                                "XIDS XID_Start",
                                                NULL};

static bool is_among(elicit_text word, const char *words) {
    while (*words != '\0') {
        const size_t length = strcspn(words, " ");
        if (length == word.len && memcmp(words, word.ptr, length) == 0) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

static bool look_up(const char *const *rows, elicit_text word, char *name, size_t size) {
    for (; *rows != NULL; rows++) {
        if (is_among(word, *rows)) {
            return snprintf(name, size, "%.*s", (int)strcspn(*rows, " "), *rows) < (int)size;
        }
    }
    return false;
}

/* PCRE2 decides which scripts exist. This only refuses characters that PCRE2 would read as syntax.
 */
static bool name_script(const char *prefix, elicit_text script, char *name, size_t size) {
    for (size_t i = 0; i < script.len; i++) {
        const char c = script.ptr[i];
        if (!(c >= 'A' && c <= 'Z') && !(i > 0 && (c == '_' || (c >= 'a' && c <= 'z')))) {
            return false;
        }
    }
    return snprintf(name, size, "%s:%.*s", prefix, (int)script.len, script.ptr) < (int)size;
}

bool elicit_pcre2_property_name(elicit_text expression, char *name, size_t size) {
    const char *equals = memchr(expression.ptr, '=', expression.len);
    if (equals == NULL) {
        return look_up(categories, expression, name, size) ||
               look_up(binary_properties, expression, name, size);
    }
    const elicit_text key = {expression.ptr, (size_t)(equals - expression.ptr)};
    const elicit_text value = {equals + 1, expression.len - key.len - 1};
    if (is_among(key, "gc General_Category")) {
        return look_up(categories, value, name, size);
    }
    if (is_among(key, "sc Script")) {
        return name_script("sc", value, name, size);
    }
    /* PCRE2 adds a character's script to its extensions, which is wrong for these two. */
    return is_among(key, "scx Script_Extensions") &&
           !is_among(value, "Common Zyyy Inherited Zinh Qaai") &&
           name_script("scx", value, name, size);
}
