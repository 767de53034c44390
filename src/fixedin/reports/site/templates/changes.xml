{% import "parts.html" as parts %}
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ feed_id("changes") }}</id>
<title>{{ wording.CHANGES }}</title>
<updated>{{ overview.changes | map(attribute="recorded") | max | default("1970-01-01T00:00:00Z") }}</updated>
<author><name>fixedin</name></author>
<link href="changes.html"/>
<link rel="self" href="changes.xml"/>
{% for notes in overview.changes %}
<entry>
  <id>{{ feed_id(notes.anchor) }}</id>
  <title>{{ notes.title }}</title>
  {% if notes.released %}
  <published>{{ notes.released }}T00:00:00Z</published>
  {% endif %}
  <updated>{{ notes.recorded }}</updated>
  <category term="{{ notes.package }}"/>
  <link href="changes.html#{{ notes.anchor | urlencode }}"/>
  <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><ul>
  {% for change in notes.changes %}
    <li><b>{{ change.look.word | capitalize }}</b> {{ parts.change_words(change) }}</li>
  {% endfor %}
  </ul></div></content>
</entry>
{% endfor %}
</feed>
