#!/bin/bash
# Completes commands and flags from what `luseq --help` says, and anything else as a file.
_luseq() {
    local word=${COMP_WORDS[COMP_CWORD]} choices
    if ((COMP_CWORD == 1)); then
        choices=$(LC_ALL=C "$1" --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) .*/\1/p')
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --device ]]; then
        choices="cpu gpu"
    elif [[ $word == -* ]]; then
        # Never the other words: a flag among them could take --help as its value, and run.
        local topic=("${COMP_WORDS[1]}")
        [[ ${topic[0]} == generate && ${COMP_WORDS[3]:-} == [a-z]* ]] && topic+=("${COMP_WORDS[3]}")
        choices=$(LC_ALL=C "$1" "${topic[@]}" --help 2>/dev/null |
            sed -nE 's/^ +(-[a-z], )?(--[a-z-]+).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _luseq luseq
