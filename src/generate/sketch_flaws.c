/* The ways in which a schema breaks exactly one rule. */
#include "generate/sketch.h"

#define FLAW(code, place, json)                                                                    \
    { ELICIT_CODE_##code, FLAW_##place, json }

/* clang-format off */
static const sketch_flaw sketch_flaws[] = {
    FLAW(NESTED_FIELD, FIELD, "{'type':'object','properties':{'city':{'type':'string'}}}"),
    FLAW(NESTED_FIELD, FIELD, "{'type':'object'}"),
    FLAW(NESTED_FIELD, NEWER_FIELD, "{'type':'array','items':{'type':'object','properties':{}}}"),
    FLAW(NESTED_FIELD, NEWER_FIELD, "{'items':{'type':'array','items':{'type':'string'}},'type':'array'}"),
    FLAW(FREE_ARRAY, NEWER_FIELD, "{'type':'array','items':{'type':'string'}}"),
    FLAW(FREE_ARRAY, NEWER_FIELD, "{'type':'array','items':{'type':'integer','enum':[1,2]}}"),
    FLAW(FREE_ARRAY, NEWER_FIELD, "{'type':'array'}"),
    FLAW(UNKNOWN_TYPE, FIELD, "{'type':'text'}"),
    FLAW(UNKNOWN_TYPE, FIELD, "{'type':'String'}"),
    FLAW(UNKNOWN_TYPE, FIELD, "{'title':'Anything'}"),
    FLAW(UNKNOWN_TYPE, FIELD, "true"),
    FLAW(UNKNOWN_TYPE, FIELD, "null"),
    FLAW(UNKNOWN_TYPE, FIELD, "'string'"),
    FLAW(UNSUPPORTED_KEYWORD, FIELD, "{'anyOf':[{'type':'string'},{'type':'number'}]}"),
    FLAW(UNSUPPORTED_KEYWORD, FIELD, "{'type':['string','integer']}"),
    FLAW(UNSUPPORTED_KEYWORD, FIELD, "{'type':'string','not':{'const':'a'}}"),
    FLAW(UNSUPPORTED_KEYWORD, FIELD, "{'allOf':[{'minLength':1}],'type':'string'}"),
    FLAW(UNSUPPORTED_KEYWORD, FIELD, "{'$ref':'#'}"),
    FLAW(UNSUPPORTED_KEYWORD, FIELD, "{'$ref':'https://example.com/schema.json'}"),
    FLAW(UNSUPPORTED_KEYWORD, MEMBER, "'additionalProperties':{'type':'string'}"),
    FLAW(UNSUPPORTED_KEYWORD, MEMBER, "'dependentRequired':{'name':['email']}"),
    FLAW(BAD_KEYWORD, FIELD, "{'type':'string','minLength':-1}"),
    FLAW(BAD_KEYWORD, FIELD, "{'type':'string','maxLength':1.5}"),
    FLAW(BAD_KEYWORD, FIELD, "{'type':'string','title':7}"),
    FLAW(BAD_KEYWORD, FIELD, "{'type':'boolean','description':['Sure?']}"),
    FLAW(BAD_KEYWORD, FIELD, "{'type':'number','minimum':'1'}"),
    FLAW(BAD_KEYWORD, FIELD, "{'type':'number','multipleOf':0}"),
    FLAW(BAD_KEYWORD, FIELD, "{'type':'string','enum':'a'}"),
    FLAW(BAD_KEYWORD, FIELD, "{'type':'string','enum':['a',2]}"),
    FLAW(BAD_KEYWORD, NEWER_FIELD, "{'type':'array','items':{'type':'string','enum':['a']},'maxItems':-1}"),
    FLAW(BAD_KEYWORD, REQUIRED, "'required':true"),
    FLAW(UNSATISFIABLE, FIELD, "{'type':'string','minLength':3,'maxLength':2}"),
    FLAW(UNSATISFIABLE, FIELD, "{'type':'number','maximum':-1,'minimum':1}"),
    FLAW(UNSATISFIABLE, FIELD, "{'type':'integer','minimum':1.2,'maximum':1.8}"),
    FLAW(UNSATISFIABLE, FIELD, "{'type':'string','enum':[]}"),
    FLAW(UNSATISFIABLE, NEWER_FIELD, "{'type':'array','items':{'type':'string','enum':['a']},'minItems':2}"),
    FLAW(UNKNOWN_REQUIRED, REQUIRED, "'required':['absent']"),
    FLAW(UNKNOWN_REQUIRED, REQUIRED, "'required':['toString']"),
    FLAW(ROOT_NOT_OBJECT, TYPE, "'type':'array'"),
    FLAW(ROOT_NOT_OBJECT, TYPE, ""),
    FLAW(ROOT_NOT_OBJECT, ROOT, "[]"),
    FLAW(ROOT_NOT_OBJECT, ROOT, "true"),

    FLAW(NULLABLE, FIELD, "{'anyOf':[{'type':'string'},{'type':'null'}]}"),
    FLAW(NULLABLE, FIELD, "{'type':['integer','null'],'minimum':0}"),
    FLAW(NULLABLE, FIELD, "{'type':'string','default':null}"),
    FLAW(MISSING_TYPE, FIELD, "{'enum':['a','b']}"),
    FLAW(MISSING_TYPE, FIELD, "{'type':['boolean']}"),
    FLAW(MISSING_TYPE, NEWER_FIELD, "{'type':'array','items':{'enum':['a','b']}}"),
    FLAW(MISSING_PROPERTIES, ROOT, "{'type':'object'}"),
    FLAW(REF, FIELD, "{'$ref':'#/$defs/Size'}"),
    FLAW(REF, NEWER_FIELD, "{'type':'array','items':{'$ref':'#/$defs/Size'}}"),
    FLAW(OPTION_SHAPE, NEWER_FIELD, "{'type':'string','anyOf':[{'const':'a','title':'A'},{'const':'b','title':'B'}]}"),
    FLAW(OPTION_SHAPE, NEWER_FIELD, "{'type':'string','oneOf':[{'const':'a','title':'A'},{'const':'b'}]}"),
    FLAW(OPTION_SHAPE, NEWER_FIELD, "{'type':'array','items':{'oneOf':[{'const':'a','title':'A'}]}}"),
    FLAW(UNKNOWN_FORMAT, FIELD, "{'type':'string','format':'uuid'}"),
    FLAW(UNKNOWN_FORMAT, FIELD, "{'format':'time','type':'string'}"),
    FLAW(BAD_DEFAULT, FIELD, "{'type':'integer','maximum':5,'default':6}"),
    FLAW(BAD_DEFAULT, FIELD, "{'type':'boolean','default':'true'}"),
    FLAW(BAD_DEFAULT, FIELD, "{'default':'c','type':'string','enum':['a','b']}"),
    FLAW(LABEL_COUNT, FIELD, "{'type':'string','enum':['a','b'],'enumNames':['A']}"),
    FLAW(LABEL_COUNT, FIELD, "{'type':'string','enumNames':['A','B'],'enum':['a']}"),
    FLAW(DUPLICATE_OPTION, FIELD, "{'type':'string','enum':['a','b','\\u0061']}"),
    FLAW(NEWER_FEATURE, OLDER_FIELD, "{'type':'string','oneOf':[{'const':'a','title':'A'}]}"),
    FLAW(NEWER_FEATURE, OLDER_FIELD, "{'type':'array','items':{'type':'string','enum':['a','b']}}"),
};
/* clang-format on */

#undef FLAW

static bool flaw_suits(const json_draft *d, const sketch_flaw *flaw, bool error) {
    const bool tolerated = (d->options.flags & ELICIT_TOLERANT) != 0 &&
                           elicit_explain(flaw->code)->level == ELICIT_LEVEL_NEAR_MISS;
    const flaw_place barred = sketch_is_first_revision(d) ? FLAW_NEWER_FIELD : FLAW_OLDER_FIELD;
    return tolerated != error && flaw->place != barred;
}

const sketch_flaw *elicit_sketch_draw_flaw(json_draft *d, bool error) {
    tour order = elicit_draw_tour(d, (uint32_t)COUNT_OF(sketch_flaws));
    const sketch_flaw *flaw = NULL;
    do {
        flaw = &sketch_flaws[tour_next(&order)];
    } while (!flaw_suits(d, flaw, error));
    return flaw;
}
