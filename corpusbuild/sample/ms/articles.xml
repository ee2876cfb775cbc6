<?xml version="1.0" encoding="UTF-8"?>
<!-- This text is model-written and fictional: all people, places and events are invented. -->
<articles>
  <article id="ms-01">
    <author>Hafiz Senduk</author>
    <date>2023-02-02</date>
    <headline>Klinik baharu dibuka di Lubuk Semarin</headline>
    <content>
Sebuah klinik baharu bernilai RM3.2 juta dibuka di Lubuk Semarin pada hari Khamis. Klinik itu akan memberi manfaat kepada 4,800 penduduk di tujuh kampung.

Pegawai kesihatan daerah Dr. Suraya Hamdun berkata klinik itu mempunyai dua doktor dan enam jururawat. Beliau berkata klinik itu boleh merawat 120 pesakit sehari. "Kesihatan penduduk ialah keutamaan kami," katanya kepada pemberita.

Sebelum ini, perjalanan ke klinik terdekat mengambil masa satu jam. Seorang penduduk, Halimah Pauhan, 67, berkata dia mengalu-alukan klinik baharu itu. Klinik itu dibuka setiap hari dari 8 pagi hingga 5 petang. Daerah ini akan membina dua lagi klinik tahun depan.
    </content>
  </article>
  <article id="ms-02">
    <author>Aina Kemboja</author>
    <date>2023-07-28</date>
    <headline>Sekolah pulau terima 48 komputer</headline>
    <content>
Sebuah sekolah di Pulau Kerinang menerima 48 komputer baharu pada hari Rabu. Komputer bernilai RM96,000 itu disumbangkan oleh Cerdik Lembayung Sdn. Bhd. bulan lalu. Projek itu akan memberi manfaat kepada 215 murid di pulau tersebut.

Guru besar Rosnah Kemudi berkata sekolah itu sebelum ini hanya mempunyai tiga komputer. Beliau berkata 12 guru akan menghadiri kursus minggu depan. "Kami memerlukan lebih banyak buku untuk perpustakaan," katanya kepada pemberita.

Seorang murid, Adam Firhan, 11, berkata dia mahu menjadi doktor. Majlis penyerahan itu diakhiri dengan persembahan nyanyian oleh kumpulan koir sekolah. Syarikat itu akan membantu empat lagi sekolah tahun depan.
    </content>
  </article>
  <article id="ms-03">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-08-29</date>
    <headline>Kilang minyak sawit baharu untuk Padang Rembiga</headline>
    <content>
Ladang Rembiga Sdn. Bhd. akan membina kilang minyak sawit baharu di Padang Rembiga. Projek itu menelan kos RM46.5 juta dan dijangka siap dalam tempoh dua tahun. Pengerusi syarikat Dato' Megat Sulaini berkata kerja akan bermula pada bulan November.

Beliau berkata kilang itu akan membeli buah daripada 940 pekebun kecil di daerah ini. "Permintaan masih kukuh dan kami memerlukan lebih banyak pekerja," katanya kepada pemberita. Pengeluaran syarikat itu meningkat sebanyak 7.5 peratus tahun lalu.

Seorang pekebun kecil, Aminah Tualang, 53, berkata dia mengalu-alukan projek itu. Dia berkata perjalanan ke kilang terdekat kini mengambil masa dua jam. Harga minyak sawit naik kepada RM3,680 satu tan pada hari Selasa.
    </content>
  </article>
  <article id="ms-04">
    <author>Meena Thiruvel</author>
    <date>2023-12-22</date>
    <headline>Bas baharu hubungkan Permatang Sulir dengan hospital</headline>
    <content>
Perkhidmatan bas baharu antara Permatang Sulir dengan hospital daerah bermula pada hari Rabu. Setiap bas boleh membawa 44 penumpang dan dua kerusi roda. Pengurus Bas Sulir Sdn. Bhd. Tajudin Rodani berkata perjalanan mengambil masa 50 minit.

Beliau berkata tambang ialah RM1.80 untuk semua penumpang. "Kami akan menambah tiga lagi bas tahun depan," katanya. Seorang jururawat, Prema Sundari, 31, berkata dia tidak perlu lagi memandu ke tempat kerja.

Bas itu beroperasi setiap hari dari 6.30 pagi hingga 8 malam. Penumpang dinasihatkan supaya menunggu di perhentian yang disediakan.
    </content>
  </article>
  <article id="ms-05">
    <author>Aina Kemboja</author>
    <date>2023-06-07</date>
    <headline>Selindu Rovers lantik jurulatih baharu</headline>
    <content>
Selindu Rovers melantik Harun Setapa sebagai jurulatih baharu mereka pada hari Selasa. Presiden kelab Datuk Chong Wai Lok berkata kontrak itu adalah selama dua tahun.

Beliau berkata beliau kecewa dengan prestasi pasukan itu musim ini. Selindu Rovers kini berada di tempat kelapan dengan 11 mata.

"Kami memerlukan lebih banyak pemain muda dalam pasukan ini," kata Harun kepada pemberita. Kelab itu akan menerima RM150,000 daripada Kayu Selindu Sdn. Bhd. bulan depan. Seorang penyokong, Nasir Kuntan, 39, berkata dia mengalu-alukan keputusan itu. Mereka akan menentang Semarin Town pada perlawanan seterusnya.
    </content>
  </article>
  <article id="ms-06">
    <author>Suria Melatih</author>
    <date>2023-04-18</date>
    <headline>Klinik Simpang Gerunai anjur pemeriksaan mata percuma</headline>
    <content>
Seramai 460 penduduk menjalani pemeriksaan mata percuma di Simpang Gerunai pada hari Selasa. Program itu disertai lima doktor dan sebelas jururawat. Pakar mata Dr. Liyana Cermai berkata 27 pesakit memerlukan pembedahan.

Beliau berkata pesakit itu akan dirawat di hospital daerah bulan depan. "Ramai warga emas tidak pernah memeriksa mata mereka," katanya kepada pemberita. Sebanyak 150 pasang cermin mata disumbangkan oleh Optik Gerunai Sdn. Bhd. tahun ini.

Seorang pesara, Ng Poh Chai, 73, berkata dia kini boleh membaca semula. Penduduk dinasihatkan supaya memeriksa mata mereka setiap tahun.
    </content>
  </article>
  <article id="ms-07">
    <author>Aina Kemboja</author>
    <date>2023-06-16</date>
    <headline>Jambatan Sungai Telipar dibuka kepada lalu lintas</headline>
    <content>
Sebuah jambatan baharu bernilai RM27.6 juta dibuka di Sungai Telipar pada hari Khamis. Jambatan itu akan memberi manfaat kepada 9,200 penduduk di dua belas kampung.

Pengarah projek Datuk Zainab Orkina berkata perjalanan ke pekan kini mengambil masa 15 minit. Sebelum ini, perjalanan dengan feri mengambil masa satu jam.

Beliau berkata 4,000 kenderaan dijangka menggunakan jambatan itu setiap hari. "Kami akan membina jalan baharu ke pasar tahun depan," katanya kepada pemberita. Seorang peniaga, Hassan Titian, 54, berkata dia mengalu-alukan jambatan baharu itu.

Perkhidmatan feri lama akan tamat pada bulan Julai. Pemandu dinasihatkan supaya mematuhi had laju di jambatan itu.
    </content>
  </article>
  <article id="ms-08">
    <author>Hafiz Senduk</author>
    <date>2023-05-06</date>
    <headline>Harga minyak sawit turun, pengeluaran meningkat</headline>
    <content>
Harga minyak sawit di Seri Lembayung turun kepada RM3,410 satu tan pada hari Khamis. Harga itu 4.7 peratus lebih rendah berbanding bulan lalu.

Pakar ekonomi Dr. Farah Nuzaini berkata cuaca baik telah meningkatkan bekalan. Beliau berkata pengeluaran meningkat kepada 12,700 tan bulan lalu.

"Permintaan masih lemah dan bekalan terlalu tinggi," katanya kepada pemberita. Seorang pekebun kecil, Kassim Jeram, 66, berkata pendapatannya telah menurun tahun ini. Dia berkata kos baja masih terlalu tinggi.

Setiap pekebun kecil akan menerima bantuan sebanyak RM300 bulan depan. Harga dijangka kekal rendah sehingga bulan Julai.
    </content>
  </article>
  <article id="ms-09">
    <author>Aina Kemboja</author>
    <date>2023-10-22</date>
    <headline>Jelutih FC muncul juara liga</headline>
    <content>
Jelutih FC memenangi Liga Seri Lembayung selepas menewaskan Tembira United 4-2 pada hari Sabtu. Penyerang Aiman Terusan menjaringkan dua gol pada separuh masa pertama.

Pasukan pelawat menyamakan kedudukan melalui Gopal Nadesan pada minit ke-55. Kapten Shukri Belian menjaringkan dua gol dalam sepuluh minit terakhir. Seramai 5,600 penyokong menyaksikan perlawanan itu di stadium daerah.

Jurulatih Lee Chun Pak berkata beliau bangga dengan prestasi pasukan itu. "Kami bekerja keras musim ini dan layak mendapat piala ini," katanya kepada pemberita. Jelutih FC menamatkan musim di tempat pertama dengan 52 mata. Kelab itu akan menerima hadiah sebanyak RM40,000 minggu depan.
    </content>
  </article>
  <article id="ms-10">
    <author>Aina Kemboja</author>
    <date>2023-11-20</date>
    <headline>Mangsa banjir Lubuk Semarin pulang ke rumah</headline>
    <content>
Seramai 265 mangsa banjir di Lubuk Semarin pulang ke rumah pada hari Isnin. Paras air sungai itu turun kepada 3.1 meter malam tadi. Pegawai kebajikan Norlida Basiran berkata empat pusat pemindahan telah ditutup.

Beliau berkata mangsa terdiri daripada 71 keluarga di tiga kampung. Setiap keluarga akan menerima bantuan sebanyak RM650 minggu ini. Sekumpulan sukarelawan turut mengagihkan tilam dan selimut kepada warga emas.

"Kami memerlukan lebih banyak pekerja untuk membersihkan rumah," katanya. Seorang penduduk, Muthu Perumalai, 61, berkata perabotnya rosak dalam banjir itu. Jalan utama ke kampung itu telah dibuka semula kepada semua kenderaan.
    </content>
  </article>
  <article id="ms-11">
    <author>Suria Melatih</author>
    <date>2023-08-04</date>
    <headline>Angin kencang hentikan feri Pulau Sentigar</headline>
    <content>
Perkhidmatan feri antara Kuala Tembira dengan Pulau Sentigar digantung pada hari Khamis. Angin kencang sejak awal pagi menyebabkan ombak mencapai 2.8 meter.

Pengurus Laju Sentigar Sdn. Bhd. Irene Pau berkata 14 perjalanan dibatalkan dan seramai 630 penumpang terkandas di jeti. "Kami mempunyai makanan dan air bersih yang mencukupi untuk semua penumpang," katanya.

Beliau berkata syarikat itu akan memulangkan semua tambang minggu ini. Seorang penumpang, Razak Muaran, 33, berkata dia telah menunggu selama enam jam.

Angin kencang dijangka berterusan sehingga hari Sabtu. Penumpang dinasihatkan supaya menyemak jadual baharu sebelum pergi ke jeti.
    </content>
  </article>
  <article id="ms-12">
    <author>Hafiz Senduk</author>
    <date>2023-03-02</date>
    <headline>Ribut rosakkan 57 rumah di Tanjung Merbah</headline>
    <content>
Sebanyak 57 rumah rosak selepas ribut melanda Tanjung Merbah pada hari Khamis. Angin kencang dan hujan lebat bermula pada kira-kira 4.30 petang.

Ketua kampung Ismail Tobeng berkata 130 orang dipindahkan ke sebuah pusat pemindahan. Beliau berkata tiada penduduk cedera dalam ribut itu.

"Kami memerlukan lebih banyak pekerja untuk membaiki bumbung," katanya. Seorang penduduk, Lim Kooi Heng, 64, berkata sebatang pokok tumbang ke atas keretanya. Setiap keluarga akan menerima bantuan sebanyak RM800 minggu depan.

Kerja pembaikan dijangka siap dalam tempoh dua minggu. Nelayan dinasihatkan supaya tidak turun ke laut sehingga hari Sabtu.
    </content>
  </article>
  <article id="ms-13">
    <author>Hafiz Senduk</author>
    <date>2023-11-29</date>
    <headline>Tambang feri Sungai Belanti akan naik</headline>
    <content>
Tambang feri Sungai Belanti akan naik kepada RM2.40 bulan depan. Tambang baharu itu 20 peratus lebih tinggi berbanding tambang lama. Pengurus Tambang Belanti Sdn. Bhd. Noraini Galah berkata kos bahan api telah meningkat.

Beliau berkata 1,100 penumpang menggunakan perkhidmatan itu setiap hari. "Kami akan membeli feri baharu tahun depan," katanya kepada pemberita. Feri baharu itu boleh membawa 90 penumpang dan lapan kenderaan.

Murid yang memakai pakaian seragam sekolah masih boleh menaiki feri secara percuma. Seorang penumpang, Sim Chee Wan, 29, berkata dia kecewa dengan keputusan itu. Feri itu beroperasi setiap hari dari 6 pagi hingga 9 malam.
    </content>
  </article>
  <article id="ms-14">
    <author>Joanne Tiong Ai Lin</author>
    <date>2023-11-10</date>
    <headline>Sekolah Tanjung Merbah ditutup untuk pembaikan</headline>
    <content>
Sebuah sekolah di Tanjung Merbah ditutup pada hari Rabu kerana bumbungnya rosak. Seramai 328 murid dipindahkan ke sekolah terdekat.

Guru besar Mansor Tiram berkata tujuh bilik darjah rosak. Bagaimanapun, tiada murid atau guru cedera. "Keselamatan murid ialah keutamaan kami," katanya kepada pemberita.

Beliau berkata kerja pembaikan akan bermula minggu depan. Projek itu menelan kos RM1.4 juta dan dijangka siap dalam tempoh tiga bulan.

Seorang bapa, Koh Seng Huan, 45, berkata dia mengalu-alukan keputusan itu. Pegawai daerah akan memeriksa 26 lagi sekolah bulan ini.
    </content>
  </article>
  <article id="ms-15">
    <author>Aina Kemboja</author>
    <date>2023-02-13</date>
    <headline>Tembira United tewaskan Selindu Rovers 3-1</headline>
    <content>
Tembira United menewaskan Selindu Rovers 3-1 dalam Liga Seri Lembayung pada hari Sabtu. Penyerang Hakim Rosdani menjaringkan gol pertama pada minit ke-12.

Pasukan pelawat menyamakan kedudukan melalui Jason Tiew sebelum rehat. Pasukan tuan rumah menjaringkan dua gol pada separuh masa kedua.

Seramai 2,300 penyokong menyaksikan perlawanan itu di stadium daerah. Jurulatih Zulkarnain Medan berkata beliau berpuas hati dengan prestasi pemainnya. "Kami bekerja keras dan layak mendapat tiga mata," katanya kepada pemberita.

Tembira United kini berada di tempat kedua dengan 10 mata. Mereka akan menentang Merbah Mariners pada perlawanan seterusnya.
    </content>
  </article>
  <article id="ms-16">
    <author>Aina Kemboja</author>
    <date>2023-06-24</date>
    <headline>Ikan lebih murah di pasar Tanjung Merbah</headline>
    <content>
Harga ikan di pasar Tanjung Merbah turun kepada RM9.80 sekilogram pada hari Jumaat. Harga itu 18 peratus lebih rendah berbanding minggu lalu.

Pengerusi persatuan nelayan Latif Perahun berkata cuaca baik telah meningkatkan bekalan. Beliau berkata harga udang turut turun kepada RM24 sekilogram. Sementara itu, harga sotong kekal pada RM21.

"Kami mempunyai ikan yang mencukupi untuk seluruh daerah," katanya kepada pemberita. Persatuan itu membeli ikan daripada 210 nelayan di empat kampung. Seorang pelanggan, Devi Arumanan, 44, berkata dia mengalu-alukan harga baharu itu.

Harga dijangka kekal rendah sehingga bulan Ogos.
    </content>
  </article>
  <article id="ms-17">
    <author>Aina Kemboja</author>
    <date>2023-01-16</date>
    <headline>Harga minyak sawit naik kepada RM3,920 satu tan</headline>
    <content>
Harga minyak sawit di Seri Lembayung naik kepada RM3,920 satu tan pada hari Isnin. Harga itu 2.4 peratus lebih tinggi berbanding minggu lalu.

Pengurus Sawit Tembira Sdn. Bhd. Rahim Kedawang berkata banjir telah mengurangkan bekalan. Beliau berkata pengeluaran turun kepada 8,400 tan bulan lalu. "Permintaan masih kukuh tetapi bekalan tidak mencukupi," katanya kepada pemberita.

Kilang itu membeli buah daripada 620 pekebun kecil di daerah ini. Seorang pekebun kecil, Jamil Sarkawan, 60, berkata pendapatannya telah meningkat bulan ini. Bagaimanapun, kos baja turut naik sebanyak 6 peratus. Harga dijangka kekal tinggi sehingga bulan Mac.
    </content>
  </article>
  <article id="ms-18">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-09-20</date>
    <headline>Klinik bergerak untuk penduduk Hulu Keranjit</headline>
    <content>
Perkhidmatan klinik bergerak bernilai RM780,000 bermula di Hulu Keranjit pada hari Isnin. Perkhidmatan itu akan memberi manfaat kepada 2,150 penduduk di sembilan kampung. Pegawai kesihatan Dr. Chin Mei Yoke berkata klinik itu mempunyai seorang doktor dan tiga jururawat.

Beliau berkata klinik itu boleh merawat 55 pesakit sehari. "Kami memerlukan lebih banyak jururawat untuk membantu penduduk," katanya. Sebelum ini, perjalanan ke hospital terdekat mengambil masa tiga jam.

Seorang petani, Wahab Cenderai, 70, berkata dia mengalu-alukan perkhidmatan baharu itu. Klinik itu dibuka setiap hari dari 9 pagi hingga 3 petang. Pesakit dinasihatkan supaya membawa rekod kesihatan mereka.
    </content>
  </article>
  <article id="ms-19">
    <author>Aina Kemboja</author>
    <date>2023-03-27</date>
    <headline>Bukit Selindu dapat sekolah baharu</headline>
    <content>
Sebuah sekolah baharu bernilai RM11.8 juta dibuka di Bukit Selindu pada hari Isnin. Sekolah itu akan memberi manfaat kepada 540 murid di lima kampung.

Pegawai pendidikan daerah Kamal Ariffudin berkata sekolah itu mempunyai 18 bilik darjah, sebuah perpustakaan dan sebuah padang bola sepak. Beliau berkata 32 guru telah mula bertugas minggu lalu.

"Pendidikan anak-anak kita ialah keutamaan kami," katanya kepada pemberita. Sebelum ini, perjalanan ke sekolah terdekat mengambil masa 45 minit.

Seorang ibu, Letchumi Varadan, 36, berkata dia mengalu-alukan sekolah baharu itu. Setiap murid akan menerima bantuan sebanyak RM100 bulan ini.
    </content>
  </article>
  <article id="ms-20">
    <author>Joanne Tiong Ai Lin</author>
    <date>2023-05-17</date>
    <headline>Amaran hujan lebat untuk Pulau Kerinang</headline>
    <content>
Pejabat cuaca daerah mengeluarkan amaran hujan lebat untuk Pulau Kerinang pada hari Rabu. Pengarahnya, Dr. Kavitha Selvarasu, berkata angin kencang dijangka berterusan sehingga hari Ahad.

Beliau berkata ombak boleh mencapai 3.5 meter manakala angin boleh mencapai 60 kilometer sejam. Pulau itu mencatatkan 142 milimeter hujan minggu lalu. "Keselamatan penduduk ialah keutamaan kami," katanya kepada pemberita.

Dua pusat pemindahan akan dibuka jika banjir melanda pulau itu. Seorang nelayan, Daud Serimin, 47, berkata dia telah memindahkan botnya. Penduduk dinasihatkan supaya menjauhi pantai minggu ini.
    </content>
  </article>
  <article id="ms-21">
    <author>Hafiz Senduk</author>
    <date>2023-02-23</date>
    <headline>Cili lebih mahal di pasar Pekan Jelutih</headline>
    <content>
Harga cili di pasar Pekan Jelutih naik kepada RM16.50 sekilogram pada hari Rabu. Harga itu 32 peratus lebih tinggi berbanding bulan lalu.

Pengerusi persatuan peniaga Goh Ah Leck berkata hujan lebat telah mengurangkan bekalan. Beliau berkata harga tomato turut naik kepada RM7.20 sekilogram.

"Kami memerlukan lebih banyak sayur-sayuran dari daerah lain," katanya. Seorang peniaga, Rokiah Lembut, 49, berkata pendapatannya telah menurun bulan ini. Sesetengah pemilik gerai makan kini menggunakan cili kering dalam masakan mereka.

Pegawai daerah akan memeriksa harga di 85 gerai minggu ini. Harga dijangka kekal tinggi sehingga bulan April.
    </content>
  </article>
  <article id="ms-22">
    <author>Aina Kemboja</author>
    <date>2023-08-17</date>
    <headline>Klinik Pulau Sentigar akan dinaik taraf</headline>
    <content>
Klinik di Pulau Sentigar akan dinaik taraf tahun depan. Projek itu menelan kos RM2.6 juta dan dijangka siap dalam tempoh lapan bulan. Pegawai kesihatan Dr. Azlina Pegaga berkata kerja akan bermula pada bulan Februari.

Beliau berkata klinik itu kini hanya mempunyai empat katil. Bilangan pesakit pula telah meningkat kepada 70 orang sehari. "Kami memerlukan lebih banyak doktor di pulau ini," katanya kepada pemberita. Klinik itu juga akan menerima bot baharu untuk menghantar pesakit ke hospital.

Seorang ibu, Rohani Camar, 34, berkata dia mengalu-alukan projek itu. Pesakit dinasihatkan supaya menggunakan klinik sementara berhampiran jeti.
    </content>
  </article>
  <article id="ms-23">
    <author>Suria Melatih</author>
    <date>2023-04-12</date>
    <headline>Tanah runtuh tutup jalan Hulu Keranjit</headline>
    <content>
Jalan utama ke Hulu Keranjit ditutup kepada semua kenderaan selepas tanah runtuh pada hari Rabu. Hujan lebat sejak hari Isnin menyebabkan cerun itu runtuh.

Jurutera daerah Shahrul Batuan berkata 80 meter jalan itu rosak. Beliau berkata tiada pemandu cedera dalam kejadian itu.

"Kami memerlukan lebih banyak lori untuk memindahkan tanah," katanya kepada pemberita. Kerja pembaikan dijangka siap dalam tempoh enam minggu. Seorang pemandu, Bala Sinnaturai, 48, berkata perjalanan ke pekan kini mengambil masa dua jam. Pemandu dinasihatkan supaya menggunakan jalan lama melalui Bukit Selindu.
    </content>
  </article>
  <article id="ms-24">
    <author>Suria Melatih</author>
    <date>2023-07-17</date>
    <headline>Gol lewat beri Rembiga Rangers kemenangan 2-1</headline>
    <content>
Rembiga Rangers menewaskan Belanti City 2-1 dalam Liga Seri Lembayung pada hari Sabtu. Kapten Suresh Malayan menjaringkan gol pertama pada minit ke-34.

Pasukan pelawat menyamakan kedudukan melalui Danial Warisan pada separuh masa kedua. Penyerang Irfan Gemilau menjaringkan gol kemenangan pada minit ke-90.

Seramai 1,870 penyokong menyaksikan perlawanan itu di stadium daerah. Jurulatih Peter Anggau berkata beliau berpuas hati dengan prestasi pasukan itu.

"Para pemain bekerja keras dan layak mendapat kemenangan ini," katanya. Rembiga Rangers kini berada di tempat ketiga dengan 31 mata. Mereka akan menentang Jelutih FC pada perlawanan seterusnya.
    </content>
  </article>
  <article id="ms-25">
    <author>Meena Thiruvel</author>
    <date>2023-03-20</date>
    <headline>Merbah Mariners seri dengan Jelutih FC</headline>
    <content>
Merbah Mariners seri 2-2 dengan Jelutih FC dalam Liga Seri Lembayung pada hari Ahad. Kapten Ravi Kandasan menjaringkan gol pertama pada minit ke-18.

Pasukan pelawat menjaringkan dua gol pada separuh masa kedua. Namun, pasukan tuan rumah menyamakan kedudukan melalui Amir Sahlun pada minit ke-88. Seramai 1,450 penyokong menyaksikan perlawanan itu dalam hujan lebat.

Jurulatih Idris Panjaran berkata beliau kecewa dengan prestasi pemainnya. "Kami melakukan terlalu banyak kesilapan pada separuh masa kedua," katanya.

Merbah Mariners kini berada di tempat kelima dengan 13 mata. Mereka akan menentang Kerinang Eagles pada perlawanan seterusnya.
    </content>
  </article>
  <article id="ms-26">
    <author>Suria Melatih</author>
    <date>2023-12-06</date>
    <headline>Minyak sawit catat harga tertinggi tahun ini</headline>
    <content>
Harga minyak sawit di Seri Lembayung naik kepada RM4,150 satu tan pada hari Selasa. Harga itu 5.3 peratus lebih tinggi berbanding bulan lalu.

Pengerusi persatuan pekebun kecil Datuk Osman Kelubi berkata hujan lebat telah mengurangkan bekalan. Beliau berkata pengeluaran turun kepada 9,150 tan pada bulan November.

"Kami memerlukan lebih banyak lori untuk menghantar buah ke kilang," katanya kepada pemberita. Seorang pekebun kecil, Teh Kim Swee, 62, berkata pendapatannya telah meningkat tahun ini.

Bagaimanapun, kos pengangkutan turut naik sebanyak 9 peratus. Harga dijangka kekal tinggi sehingga bulan Februari.
    </content>
  </article>
  <article id="ms-27">
    <author>Suria Melatih</author>
    <date>2023-10-02</date>
    <headline>RM18.3 juta untuk naik taraf jalan Lubuk Semarin</headline>
    <content>
Jalan utama antara Lubuk Semarin dengan Pekan Jelutih akan dinaik taraf tahun depan. Projek itu menelan kos RM18.3 juta dan dijangka siap dalam tempoh 16 bulan.

Pengarah Bina Semarin Sdn. Bhd. Dato' Lau Hock Ming berkata kerja akan bermula pada bulan Januari. Beliau berkata 12.4 kilometer jalan itu rosak dalam banjir.

"Keselamatan pemandu ialah keutamaan kami," katanya kepada pemberita. Projek itu akan memberi manfaat kepada 6,500 penduduk di sepuluh kampung.

Seorang pemandu, Fadzil Roban, 41, berkata dia mengalu-alukan projek itu. Jalan itu akan ditutup kepada kenderaan berat selama dua bulan. Pemandu dinasihatkan supaya menggunakan jalan lama melalui Padang Rembiga.
    </content>
  </article>
  <article id="ms-28">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-09-03</date>
    <headline>Semarin Town diikat Telipar Athletic</headline>
    <content>
Semarin Town seri 1-1 dengan Telipar Athletic dalam Liga Seri Lembayung pada hari Ahad. Penyerang Khairul Demang menjaringkan gol pertama pada minit ke-41.

Pasukan tuan rumah bermain dengan sepuluh pemain selepas Ong Teik Sun menerima kad merah. Pasukan pelawat menyamakan kedudukan melalui Mazlan Turi pada minit ke-79.

Seramai 960 penyokong menyaksikan perlawanan itu di padang pekan. Jurulatih Bakri Senawi berkata beliau kecewa dengan keputusan itu.

"Kami melakukan terlalu banyak kesilapan dan kehilangan dua mata," katanya kepada pemberita. Semarin Town kini berada di tempat keenam dengan 28 mata dan akan menentang Belanti City pada perlawanan seterusnya.
    </content>
  </article>
  <article id="ms-29">
    <author>Aina Kemboja</author>
    <date>2023-10-10</date>
    <headline>Harga ayam naik di Kuala Tembira</headline>
    <content>
Harga ayam di pasar Kuala Tembira naik kepada RM10.90 sekilogram pada hari Isnin. Harga itu 12.5 peratus lebih tinggi berbanding tahun lalu.

Pengurus Ternak Belanti Sdn. Bhd. Yap Mun Tho berkata cuaca panas telah mengurangkan bekalan. Beliau berkata harga telur turut naik sebanyak 8 peratus. "Kos kami terlalu tinggi dan bekalan tidak mencukupi," katanya.

Seorang peniaga, Zaiton Merpai, 57, berkata pendapatannya telah menurun minggu ini. Pegawai daerah akan memeriksa harga di 64 gerai minggu depan. Harga dijangka kekal tinggi sehingga bulan Disember.
    </content>
  </article>
  <article id="ms-30">
    <author>Suria Melatih</author>
    <date>2023-05-24</date>
    <headline>Telipar Athletic didenda RM7,500</headline>
    <content>
Telipar Athletic didenda RM7,500 oleh Liga Seri Lembayung pada hari Selasa. Penyokong kelab itu membaling botol ke dalam padang bulan lalu.

Pengerusi liga Dato' Sharif Pengkal berkata seorang pengadil cedera dalam kejadian itu. Beliau berkata dua perlawanan seterusnya akan diadakan tanpa penonton. "Keselamatan pemain dan pengadil ialah keutamaan kami," katanya.

Pengurus pasukan Eddie Langgir berkata beliau kecewa dengan keputusan itu. Kelab itu boleh membuat rayuan dalam tempoh 14 hari. Penyokong dinasihatkan supaya mematuhi peraturan di stadium.
    </content>
  </article>
  <article id="ms-31">
    <author>Joanne Tiong Ai Lin</author>
    <date>2023-02-01</date>
    <headline>Feri baharu untuk Pulau Kerinang</headline>
    <content>
Perkhidmatan feri baharu antara Tanjung Merbah dengan Pulau Kerinang bermula pada hari Selasa. Feri itu boleh membawa 180 penumpang dan 20 kenderaan.

Pengurus Feri Kerinang Sdn. Bhd. Anuar Selat berkata perjalanan mengambil masa 35 minit. Beliau berkata tambang ialah RM6.50 untuk orang dewasa dan RM3 untuk kanak-kanak.

"Keselamatan penumpang ialah keutamaan kami," katanya kepada pemberita. Perkhidmatan itu akan memberi manfaat kepada 3,700 penduduk di pulau tersebut. Seorang penumpang, Maimun Karang, 51, berkata dia mengalu-alukan perkhidmatan baharu itu.

Feri itu beroperasi setiap hari dari 7 pagi hingga 7 malam. Penumpang dinasihatkan supaya membeli tiket mereka lebih awal.
    </content>
  </article>
  <article id="ms-32">
    <author>Aina Kemboja</author>
    <date>2023-08-11</date>
    <headline>Banjir kilat landa kedai di Pekan Jelutih</headline>
    <content>
Sebanyak 43 kedai rosak selepas banjir kilat melanda Pekan Jelutih pada hari Jumaat. Hujan lebat selama tiga jam menyebabkan longkang utama melimpah. Pekan itu mencatatkan 118 milimeter hujan pada pagi itu.

Yang dipertua majlis Dato' Fauzi Kelanang berkata 75 orang dipindahkan ke sebuah pusat pemindahan. "Kami akan membina longkang baharu tahun depan," katanya kepada pemberita. Seorang peniaga, Wong Siew Lan, 52, berkata air memasuki kedainya dengan sangat cepat.

Jalan utama ke pasar ditutup selama lima jam. Setiap peniaga akan menerima bantuan sebanyak RM1,200 bulan depan. Kerja pembaikan dijangka siap dalam tempoh sepuluh hari.
    </content>
  </article>
  <article id="ms-33">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-01-26</date>
    <headline>Mangsa banjir di Bukit Selindu meningkat kepada 738</headline>
    <content>
Bilangan mangsa banjir di Bukit Selindu meningkat kepada 738 orang pada hari Selasa. Hujan lebat sejak hari Ahad menyebabkan Sungai Keranjit melimpah. Ketua penyelamat Azhar Mendali berkata enam pusat pemindahan telah dibuka.

Beliau berkata mangsa terdiri daripada 184 keluarga di lapan kampung. Paras air sungai itu meningkat kepada 7.2 meter malam tadi.

"Kami memerlukan lebih banyak bot untuk membantu penduduk," katanya kepada pemberita. Dua sekolah ditutup kerana air telah memasuki bilik darjah. Penduduk dinasihatkan supaya menjauhi sungai sehingga hari Jumaat.
    </content>
  </article>
  <article id="ms-34">
    <author>Suria Melatih</author>
    <date>2023-05-31</date>
    <headline>Kes denggi meningkat kepada 86 di Pekan Jelutih</headline>
    <content>
Bilangan kes denggi di Pekan Jelutih meningkat kepada 86 pada hari Selasa. Bilangan itu 21 peratus lebih tinggi berbanding bulan lalu.

Pegawai kesihatan Dr. Naveen Rajadas berkata 14 pesakit masih berada di hospital. Beliau berkata pesakit terdiri daripada 60 keluarga di tiga kampung. "Kami mempunyai doktor dan ubat yang mencukupi untuk semua pesakit," katanya.

Pegawai kesihatan akan memeriksa 1,300 rumah minggu ini. Klinik pekan itu kini dibuka setiap hari dari 8 pagi hingga 10 malam. Seorang penduduk, Sabri Gelam, 42, berkata dua anaknya mengalami demam. Penduduk dinasihatkan supaya membersihkan rumah dan longkang mereka setiap minggu.
    </content>
  </article>
  <article id="ms-35">
    <author>Suria Melatih</author>
    <date>2023-03-09</date>
    <headline>Asrama baharu untuk pelajar Kuala Tembira</headline>
    <content>
Sebuah asrama baharu bernilai RM6.9 juta akan dibina di Kuala Tembira. Asrama itu akan memberi manfaat kepada 240 pelajar dari kawasan pedalaman.

Pengetua Datuk Nordin Pustakan berkata kerja akan bermula pada bulan Jun. Beliau berkata bangunan itu mempunyai 60 bilik dan sebuah dewan makan. "Sesetengah pelajar terpaksa bangun pada pukul empat pagi," katanya kepada pemberita.

Seorang ibu, Jenny Sulau, 43, berkata dia mengalu-alukan projek itu. Pelajar daripada keluarga miskin tidak perlu membayar yuran asrama. Projek itu dijangka siap dalam tempoh 20 bulan.
    </content>
  </article>
  <article id="ms-36">
    <author>Daniel Foo Kar Wen</author>
    <date>2023-10-16</date>
    <headline>Air pasang besar landa Pantai Nyireh</headline>
    <content>
Sebanyak 34 rumah dinaiki air selepas air pasang besar melanda Pantai Nyireh pada hari Ahad. Paras air laut meningkat kepada 5.6 meter pada awal pagi. Ketua kampung Sidek Bakauan berkata sebuah pusat pemindahan telah dibuka.

Beliau berkata benteng sepanjang 200 meter pecah dalam kejadian itu. "Kami memerlukan lebih banyak guni pasir," katanya kepada pemberita. Seorang nelayan, Tay Ah Kow, 56, berkata jaringnya hanyut ke laut.

Air pasang besar dijangka berterusan sehingga hari Rabu. Penduduk dinasihatkan supaya menyimpan dokumen penting di tempat yang tinggi.
    </content>
  </article>
  <article id="ms-37">
    <author>Suria Melatih</author>
    <date>2023-04-29</date>
    <headline>Kerinang Eagles dahului liga</headline>
    <content>
Kerinang Eagles menewaskan Semarin Town 2-0 dalam Liga Seri Lembayung pada hari Jumaat. Penyerang Faiz Lokmani menjaringkan gol pertama pada minit ke-27.

Kapten Tan Boon Yik menjaringkan gol kedua pada minit ke-71. Pasukan pelawat bermain dengan sepuluh pemain selepas Rizal Komeng menerima kad merah.

Seramai 3,100 penyokong menyaksikan perlawanan itu di pulau tersebut. Jurulatih Samad Berahin berkata beliau bangga dengan prestasi pemainnya.

"Kami mahu memenangi liga musim ini," katanya kepada pemberita. Kerinang Eagles kini berada di tempat pertama dengan 25 mata. Mereka akan menentang Rembiga Rangers pada perlawanan seterusnya.
    </content>
  </article>
  <article id="ms-38">
    <author>Aina Kemboja</author>
    <date>2023-07-06</date>
    <headline>Harga getah naik di Hulu Keranjit</headline>
    <content>
Harga getah di Hulu Keranjit naik kepada RM3.15 sekilogram pada hari Khamis. Harga itu 6.8 peratus lebih tinggi berbanding bulan lalu.

Pengurus Getah Keranjit Sdn. Bhd. Subra Manikan berkata permintaan telah meningkat. Beliau berkata kilang itu membeli getah daripada 380 pekebun kecil.

"Kami memerlukan lebih banyak penoreh muda," katanya kepada pemberita. Seorang penoreh, Limah Sadapi, 65, berkata dia mula bekerja sebelum subuh.

Syarikat itu akan membuka dua lagi pusat belian tahun ini. Harga dijangka kekal stabil sehingga bulan Oktober.
    </content>
  </article>
  <article id="ms-39">
    <author>Meena Thiruvel</author>
    <date>2023-01-09</date>
    <headline>Banjir paksa 412 orang tinggalkan rumah di Kuala Tembira</headline>
    <content>
Seramai 412 orang dipindahkan selepas banjir melanda Kuala Tembira pada hari Isnin. Hujan lebat sejak awal pagi menyebabkan Sungai Belanti melimpah.

Pegawai daerah Datuk Ramlan Jusari berkata tiga pusat pemindahan telah dibuka. Beliau berkata mangsa terdiri daripada 96 keluarga di lima kampung.

Paras air sungai itu meningkat kepada 6.4 meter pada tengah hari. "Kami mempunyai makanan dan air bersih yang mencukupi untuk empat hari," katanya kepada pemberita. Seorang penduduk, Salmah Derani, 58, berkata air memasuki rumahnya dengan sangat cepat.

Jalan utama ke pekan itu ditutup kepada semua kenderaan. Hujan lebat dijangka berterusan sehingga hari Khamis.
    </content>
  </article>
  <article id="ms-40">
    <author>Suria Melatih</author>
    <date>2023-12-16</date>
    <headline>Banjir landa Padang Rembiga, 529 dipindahkan</headline>
    <content>
Seramai 529 orang dipindahkan selepas banjir melanda Padang Rembiga pada hari Sabtu. Hujan lebat selama dua hari menyebabkan Sungai Telipar melimpah. Ketua penyelamat Hamidah Sulong berkata lima pusat pemindahan telah dibuka.

Beliau berkata mangsa terdiri daripada 137 keluarga di enam kampung. Paras air sungai itu meningkat kepada 8.3 meter pagi ini. "Keselamatan mangsa ialah keutamaan kami," katanya.

Seorang petani, Yusof Marikan, 55, berkata sayur-sayurannya rosak dalam banjir itu. Pejabat cuaca daerah mengeluarkan amaran hujan lebat baharu pada tengah hari. Penduduk dinasihatkan supaya menjauhi sungai sehingga hari Selasa.
    </content>
  </article>
</articles>
