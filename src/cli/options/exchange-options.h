/* The flags that `export` and `import` share. */
#pragma once

#include "exchange.h"

/* Start from {0}. */
typedef struct {
    const char *format_text, *up_text, *order_text, *rate_text, *camera;
    const char *dataparser; /* absolute, once it has been read */
    /* lq_exchange_options_read fills the rest, where the flag was given. */
    LqFormatId format;
    LqUpAxis up;
    LqRotationOrder order;
    LqRatio rate;
} LqExchangeOptions;

// clang-format off
#define LQ_EXCHANGE_OPTIONS(options) \
    {"up", 0, 0, G_OPTION_ARG_STRING, &(options)->up_text, \
        N_("The file's up axis (z for nerfstudio's formats, else y)"), "y|z"}, \
    {"order", 0, 0, G_OPTION_ARG_STRING, &(options)->order_text, \
        N_("The Euler rotation order, first axis first: zxy as in Nuke, xyz as in Blender (zxy)"), \
        N_("ORDER")}, \
    {"dataparser", 0, 0, G_OPTION_ARG_FILENAME, &(options)->dataparser, \
        N_("camera-path: the trained model's dataparser_transforms.json"), N_("FILE")}
// clang-format on

gboolean lq_exchange_options_read(LqExchangeOptions *options, GError **error);

typedef struct {
    const char *flag;
    gboolean is_given;
    gboolean applies;
} LqFlagUse;

/* Refuses a flag that is given and does not apply to the format. The list ends with {0}. */
gboolean lq_exchange_options_check(const LqExchangeOptions *options, const LqFlagUse *uses,
                                   GError **error);
/* Prints the format's conventions. */
void lq_exchange_options_explain(const LqExchangeOptions *options);
