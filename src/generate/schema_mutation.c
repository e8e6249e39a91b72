#include "generate/schema_mutation.h"

#include "generate/draw.h"

#define MUTATION(code, place, json)                                                                \
    { ELICIT_CODE_##code, MUTATION_AT_##place, 0, 0, json }
#define MUTATION_WITH(features, code, place, json)                                                 \
    { ELICIT_CODE_##code, MUTATION_AT_##place, features, 0, json }
#define MUTATION_WITHOUT(features, code, place, json)                                              \
    { ELICIT_CODE_##code, MUTATION_AT_##place, 0, features, json }

/* clang-format off */
static const schema_mutation schema_mutations[] = {
    MUTATION(NESTED_FIELD, FIELD, "{'type':'object','properties':{'city':{'type':'string'}}}"),
    MUTATION(NESTED_FIELD, FIELD, "{'type':'object'}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, NESTED_FIELD, FIELD, "{'type':'array','items':{'type':'object','properties':{}}}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, NESTED_FIELD, FIELD, "{'items':{'type':'array','items':{'type':'string'}},'type':'array'}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, FREE_ARRAY, FIELD, "{'type':'array','items':{'type':'string'}}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, FREE_ARRAY, FIELD, "{'type':'array','items':{'type':'integer','enum':[1,2]}}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, FREE_ARRAY, FIELD, "{'type':'array'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, "{'type':'text'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, "{'type':'String'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, "{'title':'Anything'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, "true"),
    MUTATION(UNKNOWN_TYPE, FIELD, "null"),
    MUTATION(UNKNOWN_TYPE, FIELD, "'string'"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, "{'anyOf':[{'type':'string'},{'type':'number'}]}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, "{'type':['string','integer']}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, "{'type':'string','not':{'const':'a'}}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, "{'allOf':[{'minLength':1}],'type':'string'}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, "{'$ref':'#'}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, "{'$ref':'https://example.com/schema.json'}"),
    MUTATION(UNSUPPORTED_KEYWORD, MEMBER, "'additionalProperties':{'type':'string'}"),
    MUTATION(UNSUPPORTED_KEYWORD, MEMBER, "'dependentRequired':{'name':['email']}"),
    MUTATION(BAD_KEYWORD, FIELD, "{'type':'string','minLength':-1}"),
    MUTATION(BAD_KEYWORD, FIELD, "{'type':'string','maxLength':1.5}"),
    MUTATION(BAD_KEYWORD, FIELD, "{'type':'string','title':7}"),
    MUTATION(BAD_KEYWORD, FIELD, "{'type':'boolean','description':['Sure?']}"),
    MUTATION(BAD_KEYWORD, FIELD, "{'type':'number','minimum':'1'}"),
    MUTATION(BAD_KEYWORD, FIELD, "{'type':'number','multipleOf':0}"),
    MUTATION(BAD_KEYWORD, FIELD, "{'type':'string','enum':'a'}"),
    MUTATION(BAD_KEYWORD, FIELD, "{'type':'string','enum':['a',2]}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, BAD_KEYWORD, FIELD, "{'type':'array','items':{'type':'string','enum':['a']},'maxItems':-1}"),
    MUTATION(BAD_KEYWORD, REQUIRED, "'required':true"),
    MUTATION(UNSATISFIABLE, FIELD, "{'type':'string','minLength':3,'maxLength':2}"),
    MUTATION(UNSATISFIABLE, FIELD, "{'type':'number','maximum':-1,'minimum':1}"),
    MUTATION(UNSATISFIABLE, FIELD, "{'type':'integer','minimum':1.2,'maximum':1.8}"),
    MUTATION(UNSATISFIABLE, FIELD, "{'type':'string','enum':[]}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, UNSATISFIABLE, FIELD, "{'type':'array','items':{'type':'string','enum':['a']},'minItems':2}"),
    MUTATION(UNKNOWN_REQUIRED, REQUIRED, "'required':['absent']"),
    MUTATION(UNKNOWN_REQUIRED, REQUIRED, "'required':['toString']"),
    MUTATION(ROOT_NOT_OBJECT, TYPE, "'type':'array'"),
    MUTATION(ROOT_NOT_OBJECT, TYPE, ""),
    MUTATION(ROOT_NOT_OBJECT, ROOT, "[]"),
    MUTATION(ROOT_NOT_OBJECT, ROOT, "true"),

    MUTATION(NULLABLE, FIELD, "{'anyOf':[{'type':'string'},{'type':'null'}]}"),
    MUTATION(NULLABLE, FIELD, "{'type':['integer','null'],'minimum':0}"),
    MUTATION(NULLABLE, FIELD, "{'type':'string','default':null}"),
    MUTATION(MISSING_TYPE, FIELD, "{'enum':['a','b']}"),
    MUTATION(MISSING_TYPE, FIELD, "{'type':['boolean']}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, MISSING_TYPE, FIELD, "{'type':'array','items':{'enum':['a','b']}}"),
    MUTATION(MISSING_PROPERTIES, ROOT, "{'type':'object'}"),
    MUTATION(REF, FIELD, "{'$ref':'#/$defs/Size'}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, REF, FIELD, "{'type':'array','items':{'$ref':'#/$defs/Size'}}"),
    MUTATION_WITH(HAS_TITLED_OPTIONS, OPTION_SHAPE, FIELD, "{'type':'string','anyOf':[{'const':'a','title':'A'},{'const':'b','title':'B'}]}"),
    MUTATION_WITH(HAS_TITLED_OPTIONS, OPTION_SHAPE, FIELD, "{'type':'string','oneOf':[{'const':'a','title':'A'},{'const':'b'}]}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE | HAS_TITLED_OPTIONS, OPTION_SHAPE, FIELD, "{'type':'array','items':{'oneOf':[{'const':'a','title':'A'}]}}"),
    MUTATION(UNKNOWN_FORMAT, FIELD, "{'type':'string','format':'uuid'}"),
    MUTATION(UNKNOWN_FORMAT, FIELD, "{'format':'time','type':'string'}"),
    MUTATION(BAD_DEFAULT, FIELD, "{'type':'integer','maximum':5,'default':6}"),
    MUTATION(BAD_DEFAULT, FIELD, "{'type':'boolean','default':'true'}"),
    MUTATION(BAD_DEFAULT, FIELD, "{'default':'c','type':'string','enum':['a','b']}"),
    MUTATION(LABEL_COUNT, FIELD, "{'type':'string','enum':['a','b'],'enumNames':['A']}"),
    MUTATION(LABEL_COUNT, FIELD, "{'type':'string','enumNames':['A','B'],'enum':['a']}"),
    MUTATION(DUPLICATE_OPTION, FIELD, "{'type':'string','enum':['a','b','\\u0061']}"),
    MUTATION_WITHOUT(HAS_TITLED_OPTIONS, NEWER_FEATURE, FIELD, "{'type':'string','oneOf':[{'const':'a','title':'A'}]}"),
    MUTATION_WITHOUT(HAS_MULTIPLE_CHOICE, NEWER_FEATURE, FIELD, "{'type':'array','items':{'type':'string','enum':['a','b']}}"),
};
/* clang-format on */

#undef MUTATION
#undef MUTATION_WITH
#undef MUTATION_WITHOUT

static bool mutation_applies(const generator *g, const schema_mutation *mutation, bool error) {
    const bool tolerated = (g->settings.flags & ELICIT_TOLERANT) != 0 &&
                           elicit_explain(mutation->code)->level == ELICIT_LEVEL_NEAR_MISS;
    const feature_set features = elicit_revision_features(g->settings.revision);
    return tolerated != error && (mutation->with & ~features) == 0 &&
           (mutation->without & features) == 0;
}

const schema_mutation *elicit_draw_schema_mutation(generator *g, bool error) {
    permutation order = elicit_draw_permutation(g, (uint32_t)COUNT_OF(schema_mutations));
    const schema_mutation *mutation = NULL;
    do {
        mutation = &schema_mutations[permutation_next(&order)];
    } while (!mutation_applies(g, mutation, error));
    return mutation;
}
