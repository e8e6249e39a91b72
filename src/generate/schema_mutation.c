#include "generate/schema_mutation.h"

#include "generate/draw.h"

#define MUTATION_IF(with, without, code, place, basis, traits, json)                               \
    { ELICIT_CODE_##code, MUTATION_AT_##place, ELICIT_BASIS_##basis, traits, with, without, json }
#define MUTATION(...) MUTATION_IF(0, 0, __VA_ARGS__)
#define MUTATION_WITH(features, ...) MUTATION_IF(features, 0, __VA_ARGS__)
#define MUTATION_WITHOUT(features, ...) MUTATION_IF(0, features, __VA_ARGS__)
#define EXTRA ELICIT_TRAIT_EXTRA_KEYWORD
#define LOOSE ELICIT_TRAIT_LOOSE_KEYWORD
#define NEAR_MISS ELICIT_TRAIT_NEAR_MISS

/* clang-format off */
static const schema_mutation schema_mutations[] = {
    MUTATION(NESTED_FIELD, FIELD, PROTOCOL, 0, "{'type':'object','properties':{'city':{'type':'string'}}}"),
    MUTATION(NESTED_FIELD, FIELD, PROTOCOL, 0, "{'type':'object'}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, NESTED_FIELD, FIELD, PROTOCOL, 0, "{'type':'array','items':{'type':'object','properties':{}}}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, NESTED_FIELD, FIELD, PROTOCOL, 0, "{'items':{'type':'array','items':{'type':'string'}},'type':'array'}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, FREE_ARRAY, FIELD, PROTOCOL, 0, "{'type':'array','items':{'type':'string'}}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, FREE_ARRAY, FIELD, PROTOCOL, 0, "{'type':'array','items':{'type':'integer','enum':[1,2]}}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, FREE_ARRAY, FIELD, PROTOCOL, 0, "{'type':'array'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, JSON_SCHEMA, 0, "{'type':'text'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, JSON_SCHEMA, 0, "{'type':'String'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, PROTOCOL, 0, "{'title':'Anything'}"),
    MUTATION(UNKNOWN_TYPE, FIELD, PROTOCOL, 0, "true"),
    MUTATION(UNKNOWN_TYPE, FIELD, JSON_SCHEMA, 0, "null"),
    MUTATION(UNKNOWN_TYPE, FIELD, JSON_SCHEMA, 0, "'string'"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, PROTOCOL, EXTRA, "{'anyOf':[{'type':'string'},{'type':'number'}]}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, PROTOCOL, 0, "{'type':['string','integer']}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, HARDENING, EXTRA, "{'type':'string','not':{'const':'a'}}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, HARDENING, EXTRA, "{'allOf':[{'minLength':1}],'type':'string'}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, PROTOCOL, EXTRA, "{'$ref':'#'}"),
    MUTATION(UNSUPPORTED_KEYWORD, FIELD, PROTOCOL, EXTRA, "{'$ref':'https://example.com/schema.json'}"),
    MUTATION(UNSUPPORTED_KEYWORD, MEMBER, HARDENING, EXTRA, "'additionalProperties':{'type':'string'}"),
    MUTATION(UNSUPPORTED_KEYWORD, MEMBER, HARDENING, EXTRA, "'dependentRequired':{'name':['email']}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, LOOSE, "{'type':'string','minLength':-1}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, LOOSE, "{'type':'string','maxLength':1.5}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, 0, "{'type':'string','title':7}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, 0, "{'type':'boolean','description':['Sure?']}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, 0, "{'type':'number','minimum':'1'}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, EXTRA, "{'type':'number','multipleOf':0}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, LOOSE, "{'type':'string','enum':'a'}"),
    MUTATION(BAD_KEYWORD, FIELD, PROTOCOL, LOOSE, "{'type':'string','enum':['a',2]}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, BAD_KEYWORD, FIELD, JSON_SCHEMA, LOOSE, "{'type':'array','items':{'type':'string','enum':['a']},'maxItems':-1}"),
    MUTATION(BAD_KEYWORD, REQUIRED, JSON_SCHEMA, 0, "'required':true"),
    MUTATION(UNSATISFIABLE, FIELD, HARDENING, 0, "{'type':'string','minLength':3,'maxLength':2}"),
    MUTATION(UNSATISFIABLE, FIELD, HARDENING, 0, "{'type':'number','maximum':-1,'minimum':1}"),
    MUTATION(UNSATISFIABLE, FIELD, HARDENING, 0, "{'type':'integer','minimum':1.2,'maximum':1.8}"),
    MUTATION(UNSATISFIABLE, FIELD, HARDENING, 0, "{'type':'string','enum':[]}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, UNSATISFIABLE, FIELD, HARDENING, 0, "{'type':'array','items':{'type':'string','enum':['a']},'minItems':2}"),
    MUTATION(UNKNOWN_REQUIRED, REQUIRED, HARDENING, 0, "'required':['absent']"),
    MUTATION(UNKNOWN_REQUIRED, REQUIRED, HARDENING, 0, "'required':['toString']"),
    MUTATION(ROOT_NOT_OBJECT, TYPE, PROTOCOL, 0, "'type':'array'"),
    MUTATION(ROOT_NOT_OBJECT, TYPE, PROTOCOL, 0, ""),
    MUTATION(ROOT_NOT_OBJECT, ROOT, PROTOCOL, 0, "[]"),
    MUTATION(ROOT_NOT_OBJECT, ROOT, PROTOCOL, 0, "true"),

    MUTATION(NULLABLE, FIELD, PROTOCOL, NEAR_MISS, "{'anyOf':[{'type':'string'},{'type':'null'}]}"),
    MUTATION(NULLABLE, FIELD, PROTOCOL, NEAR_MISS, "{'type':['integer','null'],'minimum':0}"),
    MUTATION(NULLABLE, FIELD, PROTOCOL, NEAR_MISS, "{'type':'string','default':null}"),
    MUTATION(MISSING_TYPE, FIELD, PROTOCOL, NEAR_MISS, "{'enum':['a','b']}"),
    MUTATION(MISSING_TYPE, FIELD, PROTOCOL, NEAR_MISS, "{'type':['boolean']}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, MISSING_TYPE, FIELD, PROTOCOL, NEAR_MISS, "{'type':'array','items':{'enum':['a','b']}}"),
    MUTATION(MISSING_PROPERTIES, ROOT, PROTOCOL, NEAR_MISS, "{'type':'object'}"),
    MUTATION(REF, FIELD, PROTOCOL, NEAR_MISS, "{'$ref':'#/$defs/Size'}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE, REF, FIELD, PROTOCOL, NEAR_MISS, "{'type':'array','items':{'$ref':'#/$defs/Size'}}"),
    MUTATION_WITH(HAS_TITLED_OPTIONS, OPTION_SHAPE, FIELD, PROTOCOL, NEAR_MISS, "{'type':'string','anyOf':[{'const':'a','title':'A'},{'const':'b','title':'B'}]}"),
    MUTATION_WITH(HAS_TITLED_OPTIONS, OPTION_SHAPE, FIELD, PROTOCOL, NEAR_MISS, "{'type':'string','oneOf':[{'const':'a','title':'A'},{'const':'b'}]}"),
    MUTATION_WITH(HAS_MULTIPLE_CHOICE | HAS_TITLED_OPTIONS, OPTION_SHAPE, FIELD, PROTOCOL, NEAR_MISS, "{'type':'array','items':{'oneOf':[{'const':'a','title':'A'}]}}"),
    MUTATION(UNKNOWN_FORMAT, FIELD, PROTOCOL, NEAR_MISS, "{'type':'string','format':'uuid'}"),
    MUTATION(UNKNOWN_FORMAT, FIELD, PROTOCOL, NEAR_MISS, "{'format':'time','type':'string'}"),
    MUTATION(BAD_DEFAULT, FIELD, HARDENING, NEAR_MISS, "{'type':'integer','maximum':5,'default':6}"),
    MUTATION(BAD_DEFAULT, FIELD, PROTOCOL, NEAR_MISS, "{'type':'boolean','default':'true'}"),
    MUTATION(BAD_DEFAULT, FIELD, HARDENING, NEAR_MISS, "{'default':'c','type':'string','enum':['a','b']}"),
    MUTATION(LABEL_COUNT, FIELD, HARDENING, NEAR_MISS, "{'type':'string','enum':['a','b'],'enumNames':['A']}"),
    MUTATION(LABEL_COUNT, FIELD, HARDENING, NEAR_MISS, "{'type':'string','enumNames':['A','B'],'enum':['a']}"),
    MUTATION(DUPLICATE_OPTION, FIELD, HARDENING, NEAR_MISS, "{'type':'string','enum':['a','b','\\u0061']}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, NEAR_MISS, "{'type':'string','description':null}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, NEAR_MISS, "{'minimum':null,'type':'integer'}"),
    MUTATION(BAD_KEYWORD, FIELD, JSON_SCHEMA, NEAR_MISS, "{'type':'string','enum':null}"),
    MUTATION(BAD_KEYWORD, REQUIRED, JSON_SCHEMA, NEAR_MISS, "'required':null"),
    MUTATION(BAD_KEYWORD, ROOT, JSON_SCHEMA, NEAR_MISS, "{'type':'object','properties':[]}"),
    MUTATION_WITHOUT(HAS_TITLED_OPTIONS, NEWER_FEATURE, FIELD, PROTOCOL, NEAR_MISS, "{'type':'string','oneOf':[{'const':'a','title':'A'}]}"),
    MUTATION_WITHOUT(HAS_MULTIPLE_CHOICE, NEWER_FEATURE, FIELD, PROTOCOL, NEAR_MISS, "{'type':'array','items':{'type':'string','enum':['a','b']}}"),
};
/* clang-format on */

#undef EXTRA
#undef LOOSE
#undef NEAR_MISS
#undef MUTATION_IF
#undef MUTATION
#undef MUTATION_WITH
#undef MUTATION_WITHOUT

static bool mutation_applies(const generator *g, const schema_mutation *mutation, bool error) {
    const bool tolerated = (g->settings.flags & ELICIT_TOLERANT) != 0 &&
                           (mutation->traits & ELICIT_TRAIT_NEAR_MISS) != 0;
    const feature_set features = elicit_revision_features(g->settings.revision);
    return tolerated != error && !generator_avoids(g, mutation->traits) &&
           (mutation->with & ~features) == 0 && (mutation->without & features) == 0;
}

const schema_mutation *elicit_draw_schema_mutation(generator *g, bool error) {
    permutation order = elicit_draw_permutation(g, (uint32_t)COUNT_OF(schema_mutations));
    const schema_mutation *mutation = NULL;
    do {
        mutation = &schema_mutations[permutation_next(&order)];
    } while (!mutation_applies(g, mutation, error));
    g->label.traits |= mutation->traits;
    return mutation;
}
