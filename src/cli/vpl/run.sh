# shellcheck shell=bash disable=SC2154
if [ -s "$work/attachment" ]; then
    mv "$work/attachment" "$work/fornecido.peteqs"
    options+=(--fornecido ../fornecido.peteqs)
fi
{
    printf '#!/bin/bash\ncd %q && exec ../peteqs --menu' "$work/aluno"
    printf ' %q' "${options[@]}" -- "${names[@]}"
} >vpl_execution
chmod +x vpl_execution
