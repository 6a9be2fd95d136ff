//nolint:misspell // these are not English
package phrase

import (
	"github.com/go-playground/locales/de"
	"github.com/go-playground/locales/es"
	"github.com/go-playground/locales/fr"
	"github.com/go-playground/locales/nl"
	"github.com/go-playground/locales/pt"
)

// translations are the other languages of Todoist's files.
var translations = map[string]source{
	"de": {de.New(), german, language{dotsOrdinals: true}},
	"es": {es.New(), spanish, language{hasHourMark: true}},
	"fr": {fr.New(), french, language{hasHourMark: true}},
	"nl": {nl.New(), dutch, language{hasHourMark: true}},
	"pt": {pt.New(), portuguese, language{hasHourMark: true}},
}

const german = `
every: jeden, jede, jedes, jeder, alle
every!: jeden!, jede!, jedes!, alle!
every hour: stündlich
every day: täglich
every workday: werktags, wochentags
every week: wöchentlich
every month: monatlich
every quarter: vierteljährlich
every year: jährlich
every morning: jeden morgen
every other: jeden zweiten, jede zweite, jedes zweite
other: anderen, andere
at: um
on: am
the: den, dem, der
of: des, im
and: und
from: ab, von, vom, beginnend
until: bis, bis zum, endend
for: für
after: nach
this: diesen, diese, dieses
next: nächsten, nächste, nächster, nächstes
mid: mitte
end: ende, ende des
end month: monatsende
today: heute
today morning: heute morgen, heute früh
tomorrow: morgen
tomorrow morning: morgen früh
2 day after today: übermorgen
yesterday: gestern
minute: minuten
hour: stunde, stunden
day: tag, tage, tagen
week: woche, wochen
month: monat, monate, monaten, monats
quarter: quartal
year: jahr, jahre, jahren
workday: werktag, werktage, wochentag, arbeitstag, arbeitstage
weekend: wochenende
oclock: uhr
noon: mittag, mittags
midnight: mitternacht
morning: morgens, vormittag, vormittags
afternoon: nachmittag, nachmittags
evening: abend, abends
night: nacht, nachts
march: mär, mrz, maerz
1: ein, eine, einem, einer
2: zwei
3: drei
4: vier
6: sechs
1st: ersten, erste, erster
2nd: zweiten, zweite, zweiter, zweites
3rd: dritten, dritte, dritter, drittes
4th: vierten, vierte, vierter
last: letzten, letzte, letzter
`

const spanish = `
every: cada, todos los, todas las
every!: cada!
every day: diario, diariamente, a diario
every week: semanal, semanalmente
every month: mensual, mensualmente
every year: anual, anualmente
every morning: cada mañana, todas las mañanas
other: otro, otra
at: a las, a la, a, al
the: el, la, los
of: de, del
and: y
from: desde, a partir de, a partir del, empezando, comenzando
until: hasta, terminando
for: durante, por
in: en, dentro de
after: después de
this: este, esta
next: próximo, próxima, que viene, siguiente
mid: mediados de, a mediados de
end: fin de, final de, a fin de, finales de
today: hoy
tonight: esta noche
tomorrow: mañana
2 day after today: pasado mañana
yesterday: ayer
minute: minuto, minutos
hour: hora, horas
day: día, días
week: semana, semanas
month: mes, meses
quarter: trimestre
year: año, años
workday: día laborable, días laborables, día laboral, días laborales, día hábil, días hábiles, día de semana, entre semana
weekend: fin de semana, fines de semana, finde
noon: mediodía
midnight: medianoche
morning: por la mañana, de la mañana, en la mañana
afternoon: tarde, por la tarde, de la tarde
night: noche, por la noche, de la noche
september: setiembre
1: un, una
2: dos
3: tres
4: cuatro
6: seis
1st: primer, primero
2nd: segundo
3rd: tercer, tercero
4th: cuarto
last: último
`

const french = `
every: chaque, tous les, toutes les, ts les
every!: chaque!, tous! les, tous les!, toutes! les, toutes les!
every day: quotidien, quotidiennement
every week: hebdomadaire
every month: mensuel, mensuellement
every year: annuel, annuellement
at: à, vers
the: le, la, les
of: de, du
and: et
from: à partir de, à partir du, dès, depuis, commençant, débutant
until: jusqu'au, jusqu'à, jusqu'en, au, finissant
for: pendant, pour
in: dans, en
after: après
this: ce, cet, cette
next: prochain, prochaine
mid: mi
end: fin, fin de, fin du
today: aujourd'hui, auj
tomorrow: demain
2 day after today: après-demain, après demain
yesterday: hier
hour: heure, heures
day: jour, jours
week: semaine, semaines
month: mois
quarter: trimestre, trimestres
year: an, ans, année, années
workday: jour ouvrable, jours ouvrables, jour ouvré, jours ouvrés, jour de semaine, jours de semaine, jour de la semaine
weekend: week-end, week-ends
noon: midi
midnight: minuit
morning: matin, matins, du matin
afternoon: après-midi, après-midis, l'après-midi, de l'après-midi
evening: soir, soirs, du soir
night: nuit, nuits
february: fév
april: avr
july: jul
1: un, une
2: deux
3: trois
4: quatre
1st: premier, premiers, première
2nd: deuxième, deuxièmes
3rd: troisième, troisièmes
4th: quatrième
last: dernier, derniers, dernière
`

const dutch = `
every: elke, elk, iedere, ieder, om de
every!: elke!, elk!, iedere!
every day: dagelijks
every week: wekelijks
every month: maandelijks
every year: jaarlijks
every other day: om de dag
every other week: om de week
every other month: om de maand
every morning: elke morgen, iedere morgen
other: andere
at: om
on: op
the: de, het
of: van
and: en
from: vanaf, beginnend, startend
until: tot, tot en met, t/m, eindigend
for: voor, gedurende
in: over
after: na
this: deze, dit, komende, aanstaande
next: volgende, volgend
mid: midden, half
end: eind, einde, eind van, einde van
today: vandaag
tonight: vanavond
today morning: vanochtend, vanmorgen
today afternoon: vanmiddag
tomorrow: morgen
tomorrow morning: morgenochtend, morgenvroeg
tomorrow afternoon: morgenmiddag
tomorrow evening: morgenavond
2 day after today: overmorgen
yesterday: gisteren
minute: minuut, minuten
hour: uur, uren
day: dag, dagen
week: weken
month: maand, maanden
quarter: kwartaal
year: jaar, jaren
workday: werkdag, werkdagen, weekdag
midnight: middernacht
morning: ochtend, 's ochtends, 's morgens
afternoon: middag, 's middags
evening: avond, 's avonds
night: nacht, 's nachts
1: een
2: twee
3: drie
4: vier
6: zes
1st: eerste
2nd: tweede
3rd: derde
4th: vierde
last: laatste
`

const portuguese = `
every: cada, a cada, todo, toda, todos, todas, todos os, todas as
every!: cada!, a cada!, todo!, toda!
every day: diariamente, diário
every week: semanalmente, semanal
every month: mensalmente, mensal
every year: anualmente, anual
other: outro, outra
at: às, à, ao
on: no, na
the: o, os
of: de, do, da
and: e
from: desde, a partir de, a partir do, começando
until: até, terminando
for: por, durante
in: em, daqui a, dentro de
after: após, depois de
this: este, esta, neste, nesta
next: próximo, próxima, que vem
mid: meados de
end: fim de, fim do, final de, final do
today: hoje
tomorrow: amanhã
2 day after today: depois de amanhã
yesterday: ontem
minute: minuto, minutos
hour: hora, horas
day: dia, dias
week: semana, semanas
month: mês, meses
quarter: trimestre
year: ano, anos
workday: dia útil, dias úteis, dia de semana, dia da semana
weekend: fim de semana, fins de semana, final de semana
noon: meio-dia, meio dia
midnight: meia-noite
morning: manhã, manhãs, de manhã, da manhã, pela manhã
afternoon: tarde, tardes, à tarde, da tarde, de tarde
night: noite, noites, à noite, da noite, de noite
monday: segunda, segundas, segundas-feiras, segunda feira
tuesday: terça, terças, terças-feiras, terça feira
wednesday: quarta, quartas, quartas-feiras, quarta feira
thursday: quinta, quintas, quintas-feiras, quinta feira
friday: sexta, sextas, sextas-feiras, sexta feira
1: um, uma
2: dois, duas
3: três
4: quatro
6: seis
1st: primeiro, primeira
2nd: segundo
3rd: terceiro, terceira
last: último, última
`
