/* The flags that `export` and `import` share. */
#pragma once

#include "exchange.h"

/* Each is NULL unless its flag is given. */
typedef struct {
    const char *format, *up, *order, *rate, *camera, *dataparser;
} LqExchangeOptions;

// clang-format off
#define LQ_EXCHANGE_OPTIONS(options) \
    LQ_TEXT_OPTION("up", &(options)->up, \
        N_("The file's up axis (z for nerfstudio's formats and euroc, -y for kitti, else y)"), \
        "y|z|-y"), \
    LQ_TEXT_OPTION("order", &(options)->order, \
        N_("The Euler rotation order, first axis first: zxy as in Nuke, xyz as in Blender (zxy)"), \
        N_("ORDER")), \
    LQ_PATH_OPTION("dataparser", &(options)->dataparser, \
        N_("For poses in a trained nerfstudio model's space: its dataparser_transforms.json"), \
        N_("FILE"))
// clang-format on

/* What --format names. */
LqFormatId lq_exchange_options_get_format(const LqExchangeOptions *options);
/* A flag that is given, but that the format would ignore, is a usage error. */
void lq_cli_check_applies(LqFormatId format, const char *flag, gboolean is_given, gboolean applies);
void lq_cli_print_conventions(LqFormatId id, LqRotationOrder order);
