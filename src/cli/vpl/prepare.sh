# shellcheck shell=bash disable=SC2154
# Leaves in $work the executable, the attachment and, in aluno/, the submitted files.
export LC_ALL=C

# The jail runs these if they exist, even a student's and even if this script is killed.
rm -rf vpl_execution vpl_wexecution vpl_webexecution

fail() {
    printf '%s\n' "$1"
    exit 1
}

# Sourcing this file runs any $(...) in a submitted name. xargs unquotes without expanding.
settings=$(grep -aE '^(export )?VPL_(GRADEM[A-Z]+|SUBFILE[0-9]+)=' vpl_environment.sh | xargs printf '%s\n')
# The jail would source it after us.
echo >vpl_environment.sh

work=$(mktemp -d "$PWD/.peteqs.XXXXXX") && mkdir "$work/aluno" || exit 1
if [ "$(sha256sum 2>/dev/null <peteqs.bin)" != "$digest  -" ]; then
    fail 'O peteqs.bin desta atividade falta ou não é o certo. Se você enviou um arquivo com um nome parecido, apague-o; se não, avise o professor, que deve enviar de novo os três arquivos de "peteqs vpl".'
fi
if ! { gzip -dc <peteqs.bin >"$work/peteqs" && chmod +x "$work/peteqs" && "$work/peteqs" --versao >/dev/null; }; then
    fail 'O peteqs não roda neste servidor. Avise o professor, que deve usar o peteqs para Linux já compilado e conferir os limites de recursos.'
fi
sed '1,/^ATTACHMENT$/d' "$0" | base64 -d >"$work/attachment" || fail 'Os arquivos desta atividade estão danificados. Avise o professor.'

names=()
while IFS='=' read -r key value; do
    case $key=/$value/ in
        VPL_GRADEM*) export "$key=$value" ;;
        # Under such a name VPL leaves the teacher's file, or its own.
        VPL_*//* | */../* | *.sh/ | */vpl_evaluate[._]* | */vpl_*execution/* | */peteqs.bin*)
            printf 'O arquivo "%s" foi ignorado, pois esse nome é reservado.\n' "$value"
            ;;
        VPL_SUBFILE*)
            if [ -f "./$value" ] && cp --parents "./$value" "$work/aluno"; then
                names+=("$value")
            fi
            ;;
    esac
done <<<"$settings"
[ ${#names[@]} -gt 0 ] || fail 'Não há nenhuma resposta. Salve o seu programa num arquivo como resposta.peteqs.'
