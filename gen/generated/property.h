/* Generated from src/pcre2/properties.def. A space follows each name. */
#define CATEGORY_NAMES \
    "C Other " \
    "Cc Control cntrl " \
    "Cf Format " \
    "Cn Unassigned " \
    "Co Private_Use " \
    "Cs Surrogate " \
    "L Letter " \
    "LC Cased_Letter " \
    "Ll Lowercase_Letter " \
    "Lm Modifier_Letter " \
    "Lo Other_Letter " \
    "Lt Titlecase_Letter " \
    "Lu Uppercase_Letter " \
    "M Mark Combining_Mark " \
    "Mc Spacing_Mark " \
    "Me Enclosing_Mark " \
    "Mn Nonspacing_Mark " \
    "N Number " \
    "Nd Decimal_Number digit " \
    "Nl Letter_Number " \
    "No Other_Number " \
    "P Punctuation punct " \
    "Pc Connector_Punctuation " \
    "Pd Dash_Punctuation " \
    "Pe Close_Punctuation " \
    "Pf Final_Punctuation " \
    "Pi Initial_Punctuation " \
    "Po Other_Punctuation " \
    "Ps Open_Punctuation " \
    "S Symbol " \
    "Sc Currency_Symbol " \
    "Sk Modifier_Symbol " \
    "Sm Math_Symbol " \
    "So Other_Symbol " \
    "Z Separator " \
    "Zl Line_Separator " \
    "Zp Paragraph_Separator " \
    "Zs Space_Separator " \
    ""
#define BINARY_NAMES \
    "Any " \
    "ASCII " \
    "Assigned " \
    "AHex ASCII_Hex_Digit " \
    "Alpha Alphabetic " \
    "Bidi_C Bidi_Control " \
    "Cased " \
    "CI Case_Ignorable " \
    "CWCF Changes_When_Casefolded " \
    "CWCM Changes_When_Casemapped " \
    "CWL Changes_When_Lowercased " \
    "CWT Changes_When_Titlecased " \
    "CWU Changes_When_Uppercased " \
    "Dash " \
    "Dep Deprecated " \
    "DI Default_Ignorable_Code_Point " \
    "Dia Diacritic " \
    "EBase Emoji_Modifier_Base " \
    "EComp Emoji_Component " \
    "EMod Emoji_Modifier " \
    "Emoji " \
    "EPres Emoji_Presentation " \
    "Ext Extender " \
    "ExtPict Extended_Pictographic " \
    "Gr_Base Grapheme_Base " \
    "Gr_Ext Grapheme_Extend " \
    "Hex Hex_Digit " \
    "IDC ID_Continue " \
    "Ideo Ideographic " \
    "IDS ID_Start " \
    "IDSB IDS_Binary_Operator " \
    "IDST IDS_Trinary_Operator " \
    "Join_C Join_Control " \
    "LOE Logical_Order_Exception " \
    "Lower Lowercase " \
    "Math " \
    "NChar Noncharacter_Code_Point " \
    "Pat_Syn Pattern_Syntax " \
    "Pat_WS Pattern_White_Space " \
    "QMark Quotation_Mark " \
    "Radical " \
    "RI Regional_Indicator " \
    "SD Soft_Dotted " \
    "STerm Sentence_Terminal " \
    "Term Terminal_Punctuation " \
    "UIdeo Unified_Ideograph " \
    "Upper Uppercase " \
    "VS Variation_Selector " \
    "White_Space WSpace space " \
    "XIDC XID_Continue " \
    "XIDS XID_Start " \
    "Bidi_M Bidi_Mirrored " \
    "CWKCF Changes_When_NFKC_Casefolded " \
    ""
