/* The two sides of a conversation. */
#ifndef CLI_BASE_SIDE_H
#define CLI_BASE_SIDE_H

typedef enum cli_side {
    CLI_CLIENT,
    CLI_SERVER
} cli_side;

#endif
