/* The form and answers that the C and the C++ consumer share. */
#ifndef CONSUMER_H
#define CONSUMER_H

#define FORM                                                                                       \
    "{\"type\":\"object\",\"required\":[\"replicas\"],\"properties\":{"                            \
    "\"replicas\":{\"type\":\"integer\",\"minimum\":1,\"maximum\":8},"                             \
    "\"owner\":{\"type\":\"string\",\"format\":\"email\",\"maxLength\":60},"                       \
    "\"region\":{\"type\":\"string\",\"enum\":[\"east\",\"west\"],\"default\":\"east\"},"          \
    "\"tag\":{\"type\":\"string\",\"pattern\":\"^v[0-9]+$\"}}}"
#define NESTED_FORM "{\"type\":\"object\",\"properties\":{\"address\":{\"type\":\"object\"}}}"

#define GOOD_ANSWER "{\"replicas\":3,\"owner\":\"ops@example.com\",\"region\":\"west\"}"
#define TOO_MANY_REPLICAS "{\"replicas\":9}"
#define BAD_TAG "{\"replicas\":3,\"tag\":\"latest\"}"

#endif
