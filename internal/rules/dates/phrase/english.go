package phrase

// english has every keyword of the grammar. The names of days and months come from the Unicode CLDR.
const english = `
every: every, each, ev, once every
every!: every!, ev!
every day: daily, everyday, once a day, once per day
every! day: everyday!
every hour: hourly, once an hour
every week: weekly, once a week, once per week
every 2 week: biweekly, bi-weekly, fortnightly
every month: monthly, once a month, once per month
every quarter: quarterly, once a quarter
every 6 month: semiannually, semi annually, semi-annually, twice a year
every year: yearly, annually, once a year, once per year
every night: nightly
whendone: when done, when complete, when completed, after completion, from completion
other: other
every other: alternate, every alternate
eod: eod
times: times
except: except, except on, but not

at: at, @
on: on
the: the
of: of
and: and, &
to: to, -, through, thru
from: from, starting, starts, beginning, starting from
until: until, till, til, ending, ends
for: for
in: in
plus: +
ago: ago
before: before
after: after
due: due, by, due by, deadline
{: {
}: }

this: this, coming, this coming
next: next
start: start of, beginning of
mid: mid, middle of
end: end of
end month: eom
end year: eoy
today: today, tod
now: now
tomorrow: tomorrow, tom, tmr, tmrw
yesterday: yesterday
2 day after today: day after tomorrow
2 day before today: day before yesterday
later: later this week
someday: someday
nodate: no date, no due date

minute: minute, minutes, min, mins
m: m
hour: hour, hours, hr, hrs, h
30 minute: half an hour
day: day, days, d
week: week, weeks, wk, wks
2 week: fortnight, a fortnight
month: month, months
quarter: quarter, quarters
year: year, years, yr, yrs
workday: workday, weekday, work day, working day, business day, work days, working days, business days
workday+s: workdays, weekdays
weekend: weekend
weekend+s: weekends

am: am, a.m
pm: pm, p.m
oclock: o'clock, oclock
noon: noon, midday
midnight: midnight
morning: morning, mornings
afternoon: afternoon, afternoons
evening: evening, evenings
night: night, nights
tonight: tonight
tomorrow morning: tommorning
tomorrow afternoon: tomafternoon
tomorrow evening: tomevening
tomorrow night: tomnight

tuesday: tues
wednesday: weds
thursday: thur, thurs
september: sept
*january 1st: new year day, new year's day, new years day
*february 14th: valentine, valentine's, valentine's day, valentines day
*october 31st: halloween
*december 24th: christmas eve
*december 25th: christmas, christmas day
*december 31st: new year eve, new year's eve, new years eve

1: a, an, one
2: two
3: three
4: four
5: five
6: six
7: seven
8: eight
9: nine
10: ten
11: eleven
12: twelve
1st: first
2nd: second
3rd: third
4th: fourth
5th: fifth
last: last
2nd last: second to last, 2nd to last, next to last, second-last
`
