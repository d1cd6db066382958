# shellcheck shell=bash disable=SC2154
# The grading is done now, so that nothing of the teacher's has to be kept for the execution.
trap 'rm -rf "$work"' EXIT
mkdir "$work/turma" && mv "$work/aluno" "$work/turma" && mv "$work/attachment" "$work/exercicio.zip" || exit 1
printf '#!/bin/sh\nexec tail -n +3 vpl_execution\n' >"$work/result"
(cd "$work" && exec ./peteqs corrigir turma --com exercicio.zip --vpl >>result 2>errors)
if [ $? -gt 1 ]; then
    # The lines after the first may quote the solution.
    fail "Não foi possível corrigir, e a nota não mudou. $(head -n 1 "$work/errors")"
fi
chmod +x "$work/result" && mv "$work/result" vpl_execution
