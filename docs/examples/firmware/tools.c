#include "tools.h"

#include "climate.h"
#include "holiday.h"
#include "reset.h"

#include <string.h>

#define READ(form, action, answer, in)                                                             \
    ((in)->key.ptr != NULL                                                                         \
         ? form##_read_retry(action, answer, (in)->json, (in)->key, NULL, (in)->arena, NULL)       \
         : form##_read_reply(action, answer, (in)->json, NULL, (in)->arena, NULL))

/* What a control loop would read. An answer's text is in the arena, so it is copied. */
struct thermostat {
    climate climate;
    char away_until[sizeof "2030-12-31"];
    char label[4 * 16 + 1]; /* maxLength counts code points, each of up to four bytes */
    bool warm_rooms[HOLIDAY_ROOMS_COUNT];
} thermostat;

static outcome outcome_of(elicit_status status, elicit_action action) {
    if (status != ELICIT_OK) {
        return OUTCOME_INVALID;
    }
    return action == ELICIT_ACTION_ACCEPT ? OUTCOME_DONE : OUTCOME_NO_CONSENT;
}

static outcome set_climate(const response *in) {
    elicit_action action;
    climate answer;
    const elicit_status status = READ(climate, &action, &answer, in);
    if (status == ELICIT_OK && action == ELICIT_ACTION_ACCEPT) {
        climate_fill_defaults(&answer);
        thermostat.climate = answer;
    }
    return outcome_of(status, action);
}

static outcome plan_holiday(const response *in) {
    elicit_action action;
    holiday answer;
    const elicit_status status = READ(holiday, &action, &answer, in);
    if (status == ELICIT_OK && action == ELICIT_ACTION_ACCEPT) {
        holiday_fill_defaults(&answer);
        memcpy(thermostat.away_until, answer.until.ptr, answer.until.len + 1);
        memcpy(thermostat.label, answer.label.ptr, answer.label.len + 1);
        memcpy(thermostat.warm_rooms, answer.rooms, sizeof answer.rooms);
    }
    return outcome_of(status, action);
}

static outcome factory_reset(const response *in) {
    elicit_action action;
    reset answer;
    const elicit_status status = READ(reset, &action, &answer, in);
    /* The struct is all zero unless the form was accepted. An accept can still say no. */
    if (status == ELICIT_OK && answer.confirm) {
        memset(&thermostat, 0, sizeof thermostat);
    }
    return outcome_of(status, answer.confirm ? action : ELICIT_ACTION_DECLINE);
}

const tool tools[TOOL_COUNT] = {
    {"set_climate", "Set the temperature", &climate_request, set_climate},
    {"plan_holiday", "Save energy while nobody is home", &holiday_request, plan_holiday},
    {"factory_reset", "Erase all settings", &reset_request, factory_reset},
};
