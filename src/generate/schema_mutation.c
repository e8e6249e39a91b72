#include "generate/schema_mutation.h"

#include "generate/draw.h"

#define MUTATION(code, place, revisions, json)                                                     \
    { ELICIT_CODE_##code, MUTATION_AT_##place, MUTATION_IN_##revisions, json }

/* clang-format off */
static const schema_mutation schema_mutations[] = {
    MUTATION(NESTED_FIELD, FIELD, ALL, "{'type':'object','properties':{'city':{'type':'string'}}}"),
    MUTATION(NESTED_FIELD, FIELD, ALL, "{'type':'object'}"),
    MUTATION(NESTED_FIELD, FIELD, NEWER, "{'type':'array','items':{'type':'object','properties':{}}}"),
    MUTATION(NESTED_FIELD, FIELD, NEWER, "{'items':{'type':'array','items':{'type':'string'}},'type':'array'}"),
    MUTATION(FREE_ARRAY, FIELD, NEWER, "{'type':'array','items':{'type':'string'}}"),
    MUTATION(FREE_ARRAY, FIELD, NEWER, "{'type':'array','items':{'type':'integer','enum':[1,2]}}"),
    MUTATION(FREE_ARRAY, FIELD, NEWER, "{'type':'array'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, ALL, "{'type':'text'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, ALL, "{'type':'String'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, ALL, "{'title':'Anything'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, ALL, "true"),
    MUTATION(UNKNOWN_TYPE, FIELD, ALL, "null"),
    MUTATION(UNKNOWN_TYPE, FIELD, ALL, "'string'"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, ALL, "{'anyOf':[{'type':'string'},{'type':'number'}]}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, ALL, "{'type':['string','integer']}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, ALL, "{'type':'string','not':{'const':'a'}}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, ALL, "{'allOf':[{'minLength':1}],'type':'string'}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, ALL, "{'$ref':'#'}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, ALL, "{'$ref':'https://example.com/schema.json'}"),
    MUTATION(UNSUPPORTED_KEYWORD, MEMBER, ALL, "'additionalProperties':{'type':'string'}"),
    MUTATION(UNSUPPORTED_KEYWORD, MEMBER, ALL, "'dependentRequired':{'name':['email']}"),
    MUTATION(BAD_KEYWORD, FIELD, ALL, "{'type':'string','minLength':-1}"),
    MUTATION(BAD_KEYWORD, FIELD, ALL, "{'type':'string','maxLength':1.5}"),
    MUTATION(BAD_KEYWORD, FIELD, ALL, "{'type':'string','title':7}"),
    MUTATION(BAD_KEYWORD, FIELD, ALL, "{'type':'boolean','description':['Sure?']}"),
    MUTATION(BAD_KEYWORD, FIELD, ALL, "{'type':'number','minimum':'1'}"),
    MUTATION(BAD_KEYWORD, FIELD, ALL, "{'type':'number','multipleOf':0}"),
    MUTATION(BAD_KEYWORD, FIELD, ALL, "{'type':'string','enum':'a'}"),
    MUTATION(BAD_KEYWORD, FIELD, ALL, "{'type':'string','enum':['a',2]}"),
    MUTATION(BAD_KEYWORD, FIELD, NEWER, "{'type':'array','items':{'type':'string','enum':['a']},'maxItems':-1}"),
    MUTATION(BAD_KEYWORD, REQUIRED, ALL, "'required':true"),
    MUTATION(UNSATISFIABLE, FIELD, ALL, "{'type':'string','minLength':3,'maxLength':2}"),
    MUTATION(UNSATISFIABLE, FIELD, ALL, "{'type':'number','maximum':-1,'minimum':1}"),
    MUTATION(UNSATISFIABLE, FIELD, ALL, "{'type':'integer','minimum':1.2,'maximum':1.8}"),
    MUTATION(UNSATISFIABLE, FIELD, ALL, "{'type':'string','enum':[]}"),
    MUTATION(UNSATISFIABLE, FIELD, NEWER, "{'type':'array','items':{'type':'string','enum':['a']},'minItems':2}"),
    MUTATION(UNKNOWN_REQUIRED, REQUIRED, ALL, "'required':['absent']"),
    MUTATION(UNKNOWN_REQUIRED, REQUIRED, ALL, "'required':['toString']"),
    MUTATION(ROOT_NOT_OBJECT, TYPE, ALL, "'type':'array'"),
    MUTATION(ROOT_NOT_OBJECT, TYPE, ALL, ""),
    MUTATION(ROOT_NOT_OBJECT, ROOT, ALL, "[]"),
    MUTATION(ROOT_NOT_OBJECT, ROOT, ALL, "true"),

    MUTATION(NULLABLE, FIELD, ALL, "{'anyOf':[{'type':'string'},{'type':'null'}]}"),
    MUTATION(NULLABLE, FIELD, ALL, "{'type':['integer','null'],'minimum':0}"),
    MUTATION(NULLABLE, FIELD, ALL, "{'type':'string','default':null}"),
    MUTATION(MISSING_TYPE, FIELD, ALL, "{'enum':['a','b']}"),
    MUTATION(MISSING_TYPE, FIELD, ALL, "{'type':['boolean']}"),
    MUTATION(MISSING_TYPE, FIELD, NEWER, "{'type':'array','items':{'enum':['a','b']}}"),
    MUTATION(MISSING_PROPERTIES, ROOT, ALL, "{'type':'object'}"),
    MUTATION(REF, FIELD, ALL, "{'$ref':'#/$defs/Size'}"),
    MUTATION(REF, FIELD, NEWER, "{'type':'array','items':{'$ref':'#/$defs/Size'}}"),
    MUTATION(OPTION_SHAPE, FIELD, NEWER, "{'type':'string','anyOf':[{'const':'a','title':'A'},{'const':'b','title':'B'}]}"),
    MUTATION(OPTION_SHAPE, FIELD, NEWER, "{'type':'string','oneOf':[{'const':'a','title':'A'},{'const':'b'}]}"),
    MUTATION(OPTION_SHAPE, FIELD, NEWER, "{'type':'array','items':{'oneOf':[{'const':'a','title':'A'}]}}"),
    MUTATION(UNKNOWN_FORMAT, FIELD, ALL, "{'type':'string','format':'uuid'}"),
    MUTATION(UNKNOWN_FORMAT, FIELD, ALL, "{'format':'time','type':'string'}"),
    MUTATION(BAD_DEFAULT, FIELD, ALL, "{'type':'integer','maximum':5,'default':6}"),
    MUTATION(BAD_DEFAULT, FIELD, ALL, "{'type':'boolean','default':'true'}"),
    MUTATION(BAD_DEFAULT, FIELD, ALL, "{'default':'c','type':'string','enum':['a','b']}"),
    MUTATION(LABEL_COUNT, FIELD, ALL, "{'type':'string','enum':['a','b'],'enumNames':['A']}"),
    MUTATION(LABEL_COUNT, FIELD, ALL, "{'type':'string','enumNames':['A','B'],'enum':['a']}"),
    MUTATION(DUPLICATE_OPTION, FIELD, ALL, "{'type':'string','enum':['a','b','\\u0061']}"),
    MUTATION(NEWER_FEATURE, FIELD, OLDER, "{'type':'string','oneOf':[{'const':'a','title':'A'}]}"),
    MUTATION(NEWER_FEATURE, FIELD, OLDER, "{'type':'array','items':{'type':'string','enum':['a','b']}}"),
};
/* clang-format on */

#undef MUTATION

static bool mutation_applies(const generator *g, const schema_mutation *mutation, bool error) {
    const bool tolerated = (g->settings.flags & ELICIT_TOLERANT) != 0 &&
                           elicit_explain(mutation->code)->level == ELICIT_LEVEL_NEAR_MISS;
    const mutation_revisions excluded =
        generator_is_first_revision(g) ? MUTATION_IN_NEWER : MUTATION_IN_OLDER;
    return tolerated != error && mutation->revisions != excluded;
}

const schema_mutation *elicit_draw_schema_mutation(generator *g, bool error) {
    permutation order = elicit_draw_permutation(g, (uint32_t)COUNT_OF(schema_mutations));
    const schema_mutation *mutation = NULL;
    do {
        mutation = &schema_mutations[permutation_next(&order)];
    } while (!mutation_applies(g, mutation, error));
    return mutation;
}
